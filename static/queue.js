// Showing the taps that wait.
