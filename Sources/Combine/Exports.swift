// The code is in a module of another name so that SwiftUI can use it and `canImport(Combine)` stay false.
@_exported import RoostPublishers
