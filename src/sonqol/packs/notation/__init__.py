"""Signs written in plain words, and a kinematic model that turns them into examples."""
