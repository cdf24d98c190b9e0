#if GTK
  import CGTK
  import Foundation
  import RoostViews

  /// Reports the gesture that an effect asks for.
  @MainActor
  final class PointerWatch {
    var effect: Effect? {
      didSet { listen() }
    }

    private unowned let widget: NativeWidget
    private let report: (Node.Event) -> Void
    private var isListening: Bool = false
    private var isDragging: Bool = false

    init(over widget: NativeWidget, report: @escaping (Node.Event) -> Void) {
      (self.widget, self.report) = (widget, report)
    }

    /// A node keeps its kind of effect, so this is done once.
    private func listen() {
      guard !exchange(&isListening, with: true) else { return }
      switch effect {
      case .tap:
        // Apps put a tap round a whole form to put a phone's keyboard away. A click into a field is not meant for that.
        widget.onClick { [weak self] click in
          guard case .tap(let count) = self?.effect, click.count % max(count, 1) == 0, !click.isInText else {
            return false
          }
          self?.report(.activate)
          return true
        }
      case .longPress:
        let gesture: Object = widget.add(controller: gtk_gesture_long_press_new(), phase: GTK_PHASE_CAPTURE)
        gesture.on(
          "pressed",
          point: { [weak self, unowned gesture] _, _ in
            gtk_gesture_set_state(gesture.opaque, GTK_EVENT_SEQUENCE_CLAIMED)
            self?.report(.activate)
          })
      case .drag:
        let gesture: Object = widget.add(controller: gtk_gesture_drag_new())
        for (signal, isOver) in [("drag-update", false), ("drag-end", true)] {
          gesture.on(
            signal,
            point: { [weak self, unowned gesture] in
              self?.drag(gesture, by: CGSize(width: $0, height: $1), isOver: isOver)
            })
        }
      default:
        let motion: Object = widget.add(controller: gtk_event_controller_motion_new())
        motion.on("enter", point: { [weak self] _, _ in self?.report(.hover(true)) })
        motion.on("leave") { [weak self] in self?.report(.hover(false)) }
      }
    }

    private func drag(_ gesture: Object, by distance: CGSize, isOver: Bool) {
      guard case .drag(let least) = effect, isDragging || hypot(distance.width, distance.height) >= least else {
        return
      }
      var (x, y): (Double, Double) = (0, 0)
      gtk_gesture_drag_get_start_point(gesture.opaque, &x, &y)
      if !isOver { gtk_gesture_set_state(gesture.opaque, GTK_EVENT_SEQUENCE_CLAIMED) }
      isDragging = !isOver
      report(.drag(from: CGPoint(x: x, y: y), by: distance, isOver: isOver))
    }
  }
#endif
