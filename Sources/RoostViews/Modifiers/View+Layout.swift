import Foundation

extension View {
  /// Adds room around the view.
  public func padding(_ insets: EdgeInsets) -> some View { effect(.padding(insets)) }
  /// Adds room on every side.
  public func padding(_ length: CGFloat) -> some View { padding(.all, length) }

  /// Adds room on some sides, by default the standard amount.
  public func padding(_ edges: Edge.Set = .all, _ length: CGFloat? = nil) -> some View {
    func inset(_ edge: Edge.Set) -> CGFloat { edges.contains(edge) ? length ?? 16 : 0 }
    return padding(
      EdgeInsets(top: inset(.top), leading: inset(.leading), bottom: inset(.bottom), trailing: inset(.trailing)))
  }

  /// Puts the view in a frame of a fixed size.
  public func frame(width: CGFloat? = nil, height: CGFloat? = nil, alignment: Alignment = .center) -> some View {
    frame(minWidth: width, maxWidth: width, minHeight: height, maxHeight: height, alignment: alignment)
  }

  /// Puts the view in a frame whose size has limits.
  @_disfavoredOverload
  public func frame(
    minWidth: CGFloat? = nil, idealWidth: CGFloat? = nil, maxWidth: CGFloat? = nil, minHeight: CGFloat? = nil,
    idealHeight: CGFloat? = nil, maxHeight: CGFloat? = nil, alignment: Alignment = .center
  ) -> some View {
    // A size that is worked out from a GeometryReader's first, empty one may be negative or no number.
    func lower(_ size: CGFloat?) -> CGFloat? { size.map { $0.isFinite ? max($0, 0) : 0 } }
    func upper(_ size: CGFloat?) -> CGFloat? { size == .infinity ? size : lower(size) }
    return effect(
      .frame(
        Widget.Frame(
          minWidth: lower(minWidth), maxWidth: upper(maxWidth), minHeight: lower(minHeight),
          maxHeight: upper(maxHeight), alignment: alignment)))
  }

  /// Gives the view all the room that there is along the axes.
  public func containerRelativeFrame(_ axes: Axis.Set, alignment: Alignment = .center) -> some View {
    frame(
      maxWidth: axes.contains(.horizontal) ? .infinity : nil, maxHeight: axes.contains(.vertical) ? .infinity : nil,
      alignment: alignment)
  }

  /// Gives the view a part of a phone's screen.
  public func containerRelativeFrame(
    _ axes: Axis.Set, alignment: Alignment = .center, _ length: (CGFloat, Axis) -> CGFloat
  ) -> some View {
    frame(
      width: axes.contains(.horizontal) ? length(UIScreen.main.bounds.width, .horizontal) : nil,
      height: axes.contains(.vertical) ? length(UIScreen.main.bounds.height, .vertical) : nil, alignment: alignment)
  }

  /// The same, as some of a number of equal parts.
  public func containerRelativeFrame(
    _ axes: Axis.Set, count: Int, span: Int = 1, spacing: CGFloat, alignment: Alignment = .center
  ) -> some View {
    containerRelativeFrame(axes, alignment: alignment) { length, _ in
      (length + spacing) / CGFloat(max(count, 1)) * CGFloat(span) - spacing
    }
  }

  /// The same as `padding`.
  public func safeAreaPadding(_ edges: Edge.Set = .all, _ length: CGFloat? = nil) -> some View {
    padding(edges, length)
  }

  public func safeAreaPadding(_ length: CGFloat) -> some View { padding(length) }

  /// Keeps the view at the size that it would like.
  public func fixedSize(horizontal: Bool = true, vertical: Bool = true) -> some View {
    effect(.fixedSize((horizontal ? Axis.Set.horizontal : []).union(vertical ? .vertical : [])))
  }

  /// Keeps the view's width at so many times its height, or else a picture at its own proportions.
  public func aspectRatio(_ aspectRatio: CGFloat? = nil, contentMode: ContentMode) -> some View {
    Wrapped(content: environment(\.textStyle.contentMode, contentMode), side: EmptyView()) { _, _ in
      aspectRatio.flatMap { $0 > 0 && $0.isFinite ? (.effect(.ratio($0)), []) : nil }
    }
  }

  public func aspectRatio(_ aspectRatio: CGSize, contentMode: ContentMode) -> some View {
    self.aspectRatio(aspectRatio.width / aspectRatio.height, contentMode: contentMode)
  }

  /// Shows all of a resizable picture.
  public func scaledToFit() -> some View { aspectRatio(contentMode: .fit) }

  /// Fills the room with a resizable picture, and cuts off the rest.
  public func scaledToFill() -> some View { aspectRatio(contentMode: .fill) }

  /// Draws the view some way from its place.
  public func offset(_ offset: CGSize) -> some View { effect(.transform(Effect.Transform(offset: offset))) }

  public func offset(x: CGFloat = 0, y: CGFloat = 0) -> some View { offset(CGSize(width: x, height: y)) }

  /// Puts the view's middle at a point of its parent.
  public func position(_ position: CGPoint) -> some View { effect(.position(position)) }

  public func position(x: CGFloat = 0, y: CGFloat = 0) -> some View { position(CGPoint(x: x, y: y)) }

  /// Draws the view larger or smaller than its place.
  public func scaleEffect(_ scale: CGSize, anchor: UnitPoint = .center) -> some View {
    effect(.transform(Effect.Transform(scale: scale, anchor: anchor)))
  }

  public func scaleEffect(_ scale: CGFloat, anchor: UnitPoint = .center) -> some View {
    scaleEffect(x: scale, y: scale, anchor: anchor)
  }

  public func scaleEffect(x: CGFloat = 1, y: CGFloat = 1, anchor: UnitPoint = .center) -> some View {
    scaleEffect(CGSize(width: x, height: y), anchor: anchor)
  }

  /// Draws the view turned clockwise.
  public func rotationEffect(_ angle: Angle, anchor: UnitPoint = .center) -> some View {
    effect(.transform(Effect.Transform(degrees: angle.degrees, anchor: anchor)))
  }

  /// Draws the view turned about an axis, without perspective.
  public func rotation3DEffect(
    _ angle: Angle, axis: (x: CGFloat, y: CGFloat, z: CGFloat), anchor: UnitPoint = .center, perspective: CGFloat = 1
  ) -> some View {
    let shortening = CGFloat(cos(angle.radians))
    return scaleEffect(x: axis.y == 0 ? 1 : shortening, y: axis.x == 0 ? 1 : shortening, anchor: anchor)
      .rotationEffect(axis.z == 0 ? .zero : angle, anchor: anchor)
  }

  /// Puts the view in front of those in its `ZStack` that have a lower value.
  public func zIndex(_ value: Double) -> some View { changingTraits { $0.zIndex = value } }

  /// Puts some content before or after the view.
  public func safeAreaInset<Content: View>(
    edge: HorizontalEdge, alignment: VerticalAlignment = .center, spacing: CGFloat? = nil,
    @ViewBuilder content: () -> Content
  ) -> some View {
    HStack(alignment: alignment, spacing: spacing ?? 0) {
      if edge == .leading { content() }
      self
      if edge == .trailing { content() }
    }
  }

  /// Puts some content above or below the view.
  public func safeAreaInset<Content: View>(
    edge: VerticalEdge, alignment: HorizontalAlignment = .center, spacing: CGFloat? = nil,
    @ViewBuilder content: () -> Content
  ) -> some View {
    VStack(alignment: alignment, spacing: spacing ?? 0) {
      if edge == .top { content() }
      self
      if edge == .bottom { content() }
    }
  }
}
