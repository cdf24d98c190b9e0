// swift-tools-version: 6.2
import CompilerPluginSupport
import PackageDescription

let package: Package = Package(
  name: "Roost",
  products: [
    .library(name: "SwiftData", targets: ["SwiftData"])
  ],
  targets: [
    .systemLibrary(name: "CSQLite", providers: [.apt(["libsqlite3-dev"]), .yum(["sqlite-devel"])]),
    .target(name: "RoostStore"),
    .target(name: "RoostSQLite", dependencies: ["CSQLite", "RoostStore"]),
    .macro(name: "RoostMacros"),
    .target(name: "SwiftData", dependencies: ["RoostMacros", "RoostSQLite", "RoostStore"]),
    .testTarget(name: "RoostStoreTests", dependencies: ["RoostStore"]),
    .testTarget(name: "RoostSQLiteTests", dependencies: ["RoostSQLite"]),
    .testTarget(name: "SwiftDataTests", dependencies: ["SwiftData"]),
  ]
)
