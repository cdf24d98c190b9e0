// Swift Testing asks for a module of this name in every file that imports both it and UIKit, and the toolchain has one only
// on Apple's systems. There it lets a test attach an image to its report. Here it only has to exist.
