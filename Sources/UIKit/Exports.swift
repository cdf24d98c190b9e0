// The code is in a module of another name so that SwiftUI can use it and `canImport(UIKit)` stay false.
@_exported import RoostKit
