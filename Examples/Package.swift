// swift-tools-version: 6.2
import PackageDescription

let package: Package = Package(
  name: "Examples",
  products: [
    .executable(name: "bookshelf", targets: ["Bookshelf"])
  ],
  dependencies: [
    .package(name: "Roost", path: "..")
  ],
  targets: [
    .executableTarget(name: "Bookshelf", dependencies: [.product(name: "SwiftData", package: "Roost")])
  ]
)
