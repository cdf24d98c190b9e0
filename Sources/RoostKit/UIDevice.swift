import Foundation

/// A kind of device.
public enum UIUserInterfaceIdiom: Int, Sendable {
  case unspecified = -1
  case phone, pad, tv, carPlay
  case mac = 5
  case vision
}

/// The machine that the app runs on.
@MainActor @preconcurrency public final class UIDevice {
  public static let current: UIDevice = UIDevice()

  /// A window is most like an iPad's.
  public let userInterfaceIdiom: UIUserInterfaceIdiom = .pad
  public let systemName: String = "Linux"
  public let model: String = "Computer"

  public var name: String { ProcessInfo.processInfo.hostName }

  public var systemVersion: String {
    let version: OperatingSystemVersion = ProcessInfo.processInfo.operatingSystemVersion
    return "\(version.majorVersion).\(version.minorVersion)"
  }
}

/// The room that the app has.
@MainActor @preconcurrency public final class UIScreen {
  public static let main: UIScreen = UIScreen()

  /// That of a large phone. Apps work out fixed sizes from it, which would keep a window from shrinking below its own.
  public let bounds: CGRect = CGRect(x: 0, y: 0, width: 430, height: 640)
  public let scale: CGFloat = 1
}
