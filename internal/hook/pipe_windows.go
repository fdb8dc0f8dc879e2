package hook

func ignoreBrokenPipe() {}
