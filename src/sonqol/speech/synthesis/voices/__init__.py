"""The engines that turn words into sound."""
