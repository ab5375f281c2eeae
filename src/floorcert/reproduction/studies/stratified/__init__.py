"""The stratified certificate beside the paper's arms."""
