// Command empty is the floor that the benchmark measures against.
package main

func main() {}
