@_exported import Foundation

@_exported import struct RoostKit.UTType
