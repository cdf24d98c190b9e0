import Foundation

/// Makes an app's delegate, and tells it that the app has started.
@MainActor @preconcurrency @propertyWrapper
public struct UIApplicationDelegateAdaptor<Delegate: NSObject & UIApplicationDelegate> {
  public let wrappedValue: Delegate

  public init(_ delegateType: Delegate.Type = Delegate.self) {
    wrappedValue = unsafeDowncast(delegateType.instantiateByClass(), to: Delegate.self)
    _ = wrappedValue.application(.shared, didFinishLaunchingWithOptions: nil)
  }
}
