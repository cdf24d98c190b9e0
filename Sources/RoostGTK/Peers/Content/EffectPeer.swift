#if GTK
  import CGTK
  import RoostViews

  /// A modifier, around the view that it applies to.
  final class EffectPeer: ContainerPeer {
    private var effect: Effect?
    private var pointer: PointerWatch?
    private var menu: ContextMenu?

    override func update(_ data: Widget) {
      guard case .effect(let effect) = data else { return }
      let isFirst: Bool = self.effect == nil
      if !isFirst { reset() }
      self.effect = effect
      apply(effect)
      container.isSolid = effect.takesClicks
      container.setClass("filled", effect.isFill)
      if !isFirst { updateChildren(node?.children ?? []) }
    }

    override func updateChildren(_ children: [Node]) {
      var widgets: [NativeWidget] = adopt(effect == .contextMenu ? Array(children.prefix(1)) : children)
      switch effect {
      case .background(let alignment):
        widgets.reverse()
        container.arrange(Pile(alignment, leader: widgets.count - 1))
      case .mask:
        for mask in widgets.dropFirst() { gtk_widget_set_can_target(mask.pointer, false.gboolean) }
      case .contextMenu:
        menu?.update()
      default:
        break
      }
      container.setChildren(widgets)
      updateName()
      updateHelp()
    }

    /// A name belongs to the view under the modifiers, which is what assistive technology stops at.
    override func updateName() {
      var name: String? = givenName
      if case .accessibilityLabel(let label) = effect { name = name ?? label }
      node?.children.first.map(Peer.of)?.givenName = name
    }

    /// GTK shows the innermost tooltip, so this one has to replace any that the view has of its own.
    override func updateHelp() {
      var help: String? = givenHelp
      if case .help(let text) = effect { help = text }
      node?.children.first.map(Peer.of)?.givenHelp = help
    }

    private func apply(_ effect: Effect) {
      switch effect {
      case .padding(let insets):
        container.arrange(Inset(insets: insets))
      case .frame(let frame):
        container.arrange(Bounds(limits: frame))
        container.expand(horizontally: frame.maxWidth?.isInfinite, vertically: frame.maxHeight?.isInfinite)
      case .fill(let paint, let outline):
        container.draw {
          $0.fill(outline, with: paint)
          $0.drawChildren()
        }
      case .border(let stroke, let outline):
        container.draw {
          $0.drawChildren()
          $0.stroke(outline, with: stroke)
        }
      case .overlay(let alignment):
        container.arrange(Pile(alignment, leader: 0))
      case .clip(let outline):
        container.draw { $0.clip(to: outline) { $0.drawChildren() } }
      case .mask(let alignment):
        container.arrange(Pile(alignment, leader: 0))
        container.draw { $0.drawFirstChildThroughSecond() }
      case .filter(let filter):
        container.draw { $0.apply(filter, $0.drawChildren) }
      case .transform(let transform):
        container.transformChildren(by: transform)
      case .position(let point):
        container.arrange(Pin(x: point.x.pixels, y: point.y.pixels))
      case .fixedSize(let axes):
        container.arrange(Natural(axes: axes))
      case .ratio(let ratio):
        container.arrange(Proportional(ratio: Double(ratio)))
      case .accessibilityDescription(let text):
        roost_widget_describe(container.pointer, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text.displayable)
      case .accessibilityHidden(let isHidden):
        roost_widget_set_state(container.pointer, GTK_ACCESSIBLE_STATE_HIDDEN, isHidden.gboolean)
      case .opacity(let opacity):
        gtk_widget_set_opacity(container.pointer, Double(opacity.unit))
        gtk_widget_set_can_target(container.pointer, (opacity > 0).gboolean)
      case .shadow(let paint, let radius, let x, let y):
        container.draw { $0.castShadow(paint, radius: radius, x: x, y: y, $0.drawChildren) }
      case .hitTesting(let isEnabled):
        gtk_widget_set_can_target(container.pointer, isEnabled.gboolean)
      case .tap, .longPress, .drag, .hover:
        pointer = pointer ?? PointerWatch(over: container) { [weak self] event in self?.send(event) }
        pointer?.effect = effect
      case .contextMenu:
        menu = menu ?? ContextMenu(over: container) { [weak self] in self?.menuItems ?? [] }
      case .accessibilityIdentifier(let identifier):
        gtk_widget_set_name(container.pointer, identifier)
      case .background, .accessibilityLabel, .help:
        break
      }
    }

    private func reset() {
      container.arrange(Pile())
      container.draw(nil)
      container.expand(horizontally: nil, vertically: nil)
      gtk_widget_set_opacity(container.pointer, 1)
      gtk_widget_set_can_target(container.pointer, true.gboolean)
    }

    private var menuItems: [NativeWidget] {
      effect == .contextMenu ? adopt(node?.children.dropFirst() ?? []) : []
    }
  }

  extension Effect {
    fileprivate var takesClicks: Bool {
      switch self {
      case .tap, .longPress, .drag, .hover, .contextMenu: true
      default: isFill
      }
    }

    fileprivate var isFill: Bool { if case .fill(let paint, _) = self { paint.opacity > 0 } else { false } }
  }
#endif
