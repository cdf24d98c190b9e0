@_exported import Foundation

/// Would ask for a face, a finger or a passcode. None can be checked here, so it always fails, and nothing is unlocked.
public final class LAContext {
  public let biometryType: LABiometryType = .none
  public var localizedCancelTitle: String?
  public var localizedFallbackTitle: String?

  public init() {}

  public func canEvaluatePolicy(_ policy: LAPolicy, error: UnsafeMutablePointer<NSError?>?) -> Bool {
    let failure = LAError(policy)
    error?.pointee = NSError(
      domain: LAError.errorDomain, code: failure.errorCode, userInfo: [NSLocalizedDescriptionKey: LAError.reason])
    return false
  }

  /// - Throws: ``LAError``, always.
  public func evaluatePolicy(_ policy: LAPolicy, localizedReason: String) async throws -> Bool {
    throw LAError(policy)
  }

  @preconcurrency public func evaluatePolicy(
    _ policy: LAPolicy, localizedReason: String, reply: @escaping @Sendable (Bool, (any Error)?) -> Void
  ) {
    reply(false, LAError(policy))
  }

  public func invalidate() {}
}

/// What would prove who the user is.
public enum LAPolicy: Sendable {
  case deviceOwnerAuthentication, deviceOwnerAuthenticationWithBiometrics
}

/// What a device can recognise.
public enum LABiometryType: Sendable {
  case none, touchID, faceID, opticID
}

/// Why the user could not be recognised.
public struct LAError: LocalizedError, CustomNSError {
  /// The reasons.
  public enum Code: Int, Sendable {
    case authenticationFailed = -1
    case userCancel = -2
    case userFallback = -3
    case systemCancel = -4
    case passcodeNotSet = -5
    case biometryNotAvailable = -6
    case biometryNotEnrolled = -7
    case biometryLockout = -8
    case appCancel = -9
    case invalidContext = -10
  }

  public static let errorDomain: String = "com.apple.LocalAuthentication"
  fileprivate static let reason: String = "This system has no way to recognise its user."

  public let code: Code

  fileprivate init(_ policy: LAPolicy) {
    code = policy == .deviceOwnerAuthentication ? .passcodeNotSet : .biometryNotAvailable
  }

  public var errorCode: Int { code.rawValue }
  public var errorDescription: String? { Self.reason }
}
