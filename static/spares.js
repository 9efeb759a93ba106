// Dialogs fetched ahead, for when there is no signal.
