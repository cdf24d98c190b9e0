#if GTK
  import CGTK
  import Foundation
  import RoostViews

  /// The desktop's file chooser, which is a window of its own. The app's is dimmed meanwhile.
  final class FileChooserPeer: ContainerPeer {
    private var dialog: Object?

    init() {
      super.init(Container(classes: "scrim"))
    }

    isolated deinit {
      if let dialog { gtk_native_dialog_destroy(dialog.cast()) }
    }

    override func update(_ data: Widget) {
      guard case .fileChooser(let chooser) = data, dialog == nil else { return }
      let (title, action): (String, GtkFileChooserAction) =
        switch chooser.purpose {
        case .open, .openSeveral: ("Open", GTK_FILE_CHOOSER_ACTION_OPEN)
        case .openFolder: ("Choose a Folder", GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER)
        case .save: ("Save", GTK_FILE_CHOOSER_ACTION_SAVE)
        }
      let dialog = Object(
        taking: gtk_file_chooser_native_new(title, WindowPeer.current?.widget.cast(), action, nil, nil))
      gtk_file_chooser_set_select_multiple(dialog.opaque, (chooser.purpose == .openSeveral).gboolean)
      if case .save(let name) = chooser.purpose { gtk_file_chooser_set_current_name(dialog.opaque, name.displayable) }
      if let endings = chooser.endings {
        let filter = Object(taking: gtk_file_filter_new())
        for ending in endings { gtk_file_filter_add_suffix(filter.opaque, ending) }
        gtk_file_chooser_set_filter(dialog.opaque, filter.opaque)
      }
      dialog.on(
        "response",
        number: { [weak self, unowned dialog] response in
          let files: [URL] = response == GTK_RESPONSE_ACCEPT.rawValue ? Self.files(of: dialog) : []
          self?.send(.chooseFiles(files))
        })
      gtk_native_dialog_set_modal(dialog.cast(), true.gboolean)
      gtk_native_dialog_show(dialog.cast())
      self.dialog = dialog
    }

    private static func files(of dialog: Object) -> [URL] {
      let list = Object(taking: gtk_file_chooser_get_files(dialog.opaque))
      return (0..<g_list_model_get_n_items(list.opaque)).compactMap { index in
        let file = Object(taking: g_list_model_get_item(list.opaque, index))
        return g_file_peek_path(file.opaque).map { URL(filePath: String(cString: $0)) }
      }
    }
  }
#endif
