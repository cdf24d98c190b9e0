#if GTK
  import CGTK
  import Foundation

  /// A `GListModel` and `GtkSelectionModel` that holds only a count, so that its length costs nothing.
  ///
  /// Its items are blank objects: a row is looked up by position when it is bound.
  @MainActor
  final class RowModel {
    let object: Object = Object(taking: ObjectType.instantiate(RowModel.type))
    private let state: State = State()

    @MainActor
    private final class State {
      var count: Int = 0
      var selection: IndexSet = []
      var didAskToSelect: (IndexSet) -> Void = { _ in }
    }

    init() {
      ObjectType.attach(state, to: object.raw)
    }

    var count: Int { state.count }

    /// The user's choice goes to the handler, and shows only once it is set here.
    var selection: IndexSet {
      get { state.selection }
      set {
        let changed: IndexSet = state.selection.symmetricDifference(newValue).intersection(IndexSet(0..<count))
        state.selection = newValue
        guard let first = changed.first, let last = changed.last else { return }
        gtk_selection_model_selection_changed(object.opaque, guint(first), guint(last - first + 1))
      }
    }

    func onSelect(_ handler: @escaping (IndexSet) -> Void) {
      state.didAskToSelect = handler
    }

    func replace(at position: Int, removing removed: Int, adding added: Int) {
      state.count += added - removed
      g_list_model_items_changed(object.opaque, guint(position), guint(removed), guint(added))
    }

    private static func state(of model: OpaquePointer?) -> State {
      ObjectType.state(of: model) ?? State()
    }

    private static let type: GType = {
      let type: GType = ObjectType.register("RoostRowModel", parent: g_object_get_type())
      ObjectType.add(interface: g_list_model_get_type(), to: type) { raw, _ in
        RowModel.setUp(raw!.assumingMemoryBound(to: GListModelInterface.self))
      }
      ObjectType.add(interface: gtk_selection_model_get_type(), to: type) { raw, _ in
        RowModel.setUp(raw!.assumingMemoryBound(to: GtkSelectionModelInterface.self))
      }
      return type
    }()

    private static func setUp(_ methods: UnsafeMutablePointer<GListModelInterface>) {
      methods.pointee.get_item_type = { _ in g_object_get_type() }
      methods.pointee.get_n_items = { guint(RowModel.state(of: $0).count) }
      methods.pointee.get_item = { model, position in
        position < RowModel.state(of: model).count ? ObjectType.instantiate(g_object_get_type()) : nil
      }
    }

    /// GTK builds every other way of selecting on these two.
    private static func setUp(_ methods: UnsafeMutablePointer<GtkSelectionModelInterface>) {
      methods.pointee.is_selected = { RowModel.state(of: $0).selection.contains(Int($1)).gboolean }
      methods.pointee.set_selection = { model, selected, mask in
        let state: State = RowModel.state(of: model)
        var selection: IndexSet = state.selection.filteredIndexSet { gtk_bitset_contains(mask, guint($0)) == 0 }
        var iterator = GtkBitsetIter()
        var position: guint = 0
        var hasMore: gboolean = gtk_bitset_iter_init_first(&iterator, selected, &position)
        while hasMore != 0, position < state.count {
          if gtk_bitset_contains(mask, position) != 0 { selection.insert(Int(position)) }
          hasMore = gtk_bitset_iter_next(&iterator, &position)
        }
        state.didAskToSelect(selection)
        return true.gboolean
      }
    }
  }
#endif
