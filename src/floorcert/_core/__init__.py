"""What the tools and the reproduction share: errors, arrays, exact intervals, files and the style of plots."""
