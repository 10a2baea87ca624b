package setup

// UserDataDirs lists the folders in which the known browsers keep their profiles by default.
func UserDataDirs() (dirs []string) {
	for _, b := range browsers {
		dirs = append(dirs, b.userDataDir())
	}
	return dirs
}
