import Foundation

/// A part of an app that the system shows in a window.
@MainActor @preconcurrency public protocol Scene {
  associatedtype Body: Scene

  @SceneBuilder var body: Body { get }
}

extension Never: Scene {}

/// The entry point of a program that has a window.
@MainActor @preconcurrency public protocol App {
  associatedtype Body: Scene

  /// The app's scene.
  @SceneBuilder var body: Body { get }

  init()
}

/// Builds a scene from the statements of a closure.
@resultBuilder public struct SceneBuilder {
  public static func buildBlock<Content: Scene>(_ content: Content) -> Content { content }
}

/// The app's window.
public struct WindowGroup<Content: View>: Scene, ViewScene {
  private let title: Text?
  private let content: () -> Content

  public init(id: String? = nil, @ViewBuilder content: @escaping () -> Content) {
    title = nil
    self.content = content
  }

  /// Creates a window with a title.
  public init(_ titleKey: LocalizedStringKey, id: String? = nil, @ViewBuilder content: @escaping () -> Content) {
    self.title = Text(titleKey)
    self.content = content
  }

  @_disfavoredOverload
  public init(_ title: some StringProtocol, id: String? = nil, @ViewBuilder content: @escaping () -> Content) {
    self.title = Text(title)
    self.content = content
  }

  public var body: Never { preconditionFailure("A WindowGroup has no body.") }

  var view: AnyView { AnyView(Deferred(content: content).noting(title.map { .windowTitle($0.string) })) }
}

extension Scene {
  /// Sets the size that the window opens with.
  public func defaultSize(width: CGFloat, height: CGFloat) -> some Scene {
    changingView { $0.noting(.windowSize(CGSize(width: width, height: height))) }
  }

  /// Sets a value for the scene's views.
  public func environment<Value>(_ keyPath: WritableKeyPath<EnvironmentValues, Value>, _ value: Value) -> some Scene {
    changingView { $0.environment(keyPath, value) }
  }

  /// Makes an object available to the scene's views, by its class.
  public func environment<Object: AnyObject & Observable>(_ object: Object?) -> some Scene {
    changingView { $0.environment(object) }
  }

  /// Makes an object available to the scene's views, by its class.
  public func environmentObject(_ object: some ObservableObject) -> some Scene {
    changingView { $0.environmentObject(object) }
  }

  /// Runs an action when a value has changed.
  public func onChange<Value: Equatable>(
    of value: Value, initial: Bool = false, _ action: @escaping (_ oldValue: Value, _ newValue: Value) -> Void
  ) -> some Scene {
    changingView { $0.onChange(of: value, initial: initial, action) }
  }

  /// Runs an action when a value has changed.
  public func onChange<Value: Equatable>(of value: Value, initial: Bool = false, _ action: @escaping () -> Void)
    -> some Scene
  {
    changingView { $0.onChange(of: value, initial: initial, action) }
  }

  package func changingView(_ change: (AnyView) -> some View) -> some Scene {
    ModifiedScene(view: AnyView(change(AnyView(SceneView(scene: Embedded(value: self))))))
  }
}

extension App {
  /// The content of the app's window, which holds the app's own state too.
  package var rootView: some View { AppView(app: Embedded(value: self)) }
}

/// A scene that has a view in place of a body.
@MainActor protocol ViewScene {
  var view: AnyView { get }
}

private struct ModifiedScene: Scene, ViewScene {
  let view: AnyView

  var body: Never { preconditionFailure("A modified scene has no body.") }
}

private struct SceneView<Content: Scene>: View {
  let scene: Embedded<Content>

  var body: AnyView {
    (scene.value as? any ViewScene)?.view ?? AnyView(SceneView<Content.Body>(scene: Embedded(value: scene.value.body)))
  }
}

private struct AppView<Content: App>: View {
  let app: Embedded<Content>

  var body: some View { SceneView(scene: Embedded(value: app.value.body)) }
}
