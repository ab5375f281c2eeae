title: The map (Figures 2 and 3)
text: >-
  The paper's theorems say what a certificate costs at slack s. Checking the risk takes about β/(κs)² labelled rows, and checking
  the floor takes about β/s² unlabelled ones. Model A knows the weights, Model B knows only that they are at most B, and Model B′
  knows that they are constant on K cells. The studies below test this map on simulated worlds.
