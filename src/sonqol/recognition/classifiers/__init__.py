"""Reading with a network from `sonqol train`: the features that training shares, and no torch."""
