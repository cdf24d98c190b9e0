// swift-tools-version: 6.2
import PackageDescription

// Optimisation changes what key paths and type metadata are made of, so the tests that depend on them run in a release
// build too. SwiftPM builds all of a package's tests or none, hence this package, whose sources are links to those.
let package: Package = Package(
  name: "ReleaseTests",
  dependencies: [.package(name: "Roost", path: "../..")],
  targets: [.testTarget(name: "ReleaseTests", dependencies: [.product(name: "SwiftData", package: "Roost")])]
)
