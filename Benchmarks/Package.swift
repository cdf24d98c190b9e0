// swift-tools-version: 6.2
import PackageDescription

let package: Package = Package(
  name: "Benchmarks",
  products: [
    .executable(name: "bench", targets: ["Runner"]),
    .executable(name: "bench-floor", targets: ["FloorSide"]),
    .executable(name: "bench-roost", targets: ["RoostSide"]),
    .executable(name: "bench-roost-fifty", targets: ["FiftyModels"]),
  ],
  dependencies: [
    .package(name: "Roost", path: "..")
  ],
  targets: [
    .systemLibrary(name: "SystemSQLite", providers: [.apt(["libsqlite3-dev"]), .yum(["sqlite-devel"])]),
    .target(name: "Workloads"),
    .executableTarget(name: "FloorSide", dependencies: ["SystemSQLite", "Workloads"]),
    .executableTarget(name: "RoostSide", dependencies: ["Workloads", .product(name: "SwiftData", package: "Roost")]),
    // Apart, so that its models add nothing to the build time and the memory of the other workloads.
    .executableTarget(name: "FiftyModels", dependencies: ["Workloads", .product(name: "SwiftData", package: "Roost")]),
    .executableTarget(name: "Runner", dependencies: ["Workloads"]),
  ]
)
