@_exported import Foundation
@_exported import Observation
@_exported import RoostKit

@_exported import protocol RoostPublishers.ObservableObject
@_exported import struct RoostPublishers.Published

/// A piece of an app's interface.
@MainActor @preconcurrency public protocol View {
  associatedtype Body: View

  /// The view's content. It is evaluated again when something that it read has changed.
  @ViewBuilder var body: Body { get }
}

extension Never: View {
  public var body: Never { noBody }
}

extension Never: StructuralView {
  static var isSingleItem: Bool { false }

  func showChildren(in element: Element) {}
}

/// Builds a view from the statements of a closure.
@resultBuilder public struct ViewBuilder {
  public static func buildExpression<Content: View>(_ content: Content) -> Content { content }
  public static func buildBlock() -> EmptyView { EmptyView() }
  public static func buildBlock<Content: View>(_ content: Content) -> Content { content }

  @_disfavoredOverload
  public static func buildBlock<each Content: View>(_ content: repeat each Content) -> TupleView<(repeat each Content)>
  {
    TupleView((repeat each content))
  }

  public static func buildIf<Content: View>(_ content: Content?) -> Content? { content }

  public static func buildEither<First: View, Second: View>(first: First) -> _ConditionalContent<First, Second> {
    _ConditionalContent(branch: .first(first))
  }

  public static func buildEither<First: View, Second: View>(second: Second) -> _ConditionalContent<First, Second> {
    _ConditionalContent(branch: .second(second))
  }

  @MainActor public static func buildLimitedAvailability(_ content: some View) -> AnyView { AnyView(content) }
}

/// A change that can be applied to any view.
@MainActor @preconcurrency public protocol ViewModifier {
  associatedtype Body: View
  typealias Content = _ViewModifier_Content<Self>

  @ViewBuilder func body(content: Content) -> Body
}

/// Stands for the view that a modifier is applied to.
public struct _ViewModifier_Content<Modifier: ViewModifier>: View, StructuralView {
  let view: any View

  /// `ModifiedContent`, which knows the view's type, answers for it.
  static var isSingleItem: Bool { true }
  public var body: Never { noBody }

  func showChildren(in element: Element) {
    element.show(view, in: element.environment)
  }
}

/// A view with a modifier.
public struct ModifiedContent<Content, Modifier> {
  public var content: Content
  public var modifier: Modifier

  public init(content: Content, modifier: Modifier) {
    self.content = content
    self.modifier = modifier
  }
}

extension ModifiedContent: View, Primitive, StructuralView where Content: View, Modifier: ViewModifier {
  private struct Application: View {
    let content: Content
    let modifier: Embedded<Modifier>

    var body: Modifier.Body { modifier.value.body(content: _ViewModifier_Content(view: content)) }
  }

  static var isSingleItem: Bool { Content.makesOneRow && Modifier.Body.makesOneRow }
  public var body: Never { noBody }

  func showChildren(in element: Element) {
    element.show(Application(content: content, modifier: Embedded(value: modifier)), in: element.environment)
  }
}

extension View {
  /// Applies a modifier.
  public func modifier<Modifier>(_ modifier: Modifier) -> ModifiedContent<Self, Modifier> {
    ModifiedContent(content: self, modifier: modifier)
  }
}
