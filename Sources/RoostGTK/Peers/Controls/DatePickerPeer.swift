#if GTK
  import CGTK
  import Foundation
  import RoostViews

  /// A button that opens a calendar, and fields for the hour and the minute.
  final class DatePickerPeer: ContainerPeer {
    private let button: NativeWidget = NativeWidget(gtk_menu_button_new())
    private let days: NativeWidget = NativeWidget(gtk_calendar_new())
    private let hour: NativeWidget = NativeWidget(gtk_spin_button_new_with_range(0, 23, 1))
    private let colon: NativeWidget = NativeWidget(gtk_label_new(":"))
    private let minute: NativeWidget = NativeWidget(gtk_spin_button_new_with_range(0, 59, 1))
    private var picker: Widget.DatePicker?

    /// GTK's calendar is Gregorian, whatever the user's is.
    private var calendar: Calendar = Calendar(identifier: .gregorian)

    init() {
      super.init(Container(Line(axis: .horizontal, spacing: 4)))
      let popover = NativeWidget(gtk_popover_new())
      gtk_popover_set_child(popover.cast(), days.pointer)
      gtk_popover_set_has_arrow(popover.cast(), false.gboolean)
      gtk_menu_button_set_popover(button.opaque, popover.pointer)
      for property in ["year", "month", "day"] { days.onChange(of: property) { [weak self] in self?.report() } }
      for (field, name) in [(hour, "Hour"), (minute, "Minute")] {
        field.setAccessibleName(name)
        gtk_spin_button_set_wrap(field.opaque, true.gboolean)
        field.on("value-changed") { [weak self] in self?.report() }
        field.onRequest("output") { [unowned field] in
          gtk_editable_set_text(field.opaque, String(format: "%02d", gtk_spin_button_get_value_as_int(field.opaque)))
          return true
        }
      }
    }

    override var control: NativeWidget? { container }

    override var name: String? { picker?.name }

    override func update(_ data: Widget) {
      guard case .datePicker(let picker) = data else { return }
      (self.picker, calendar.timeZone) = (picker, picker.timeZone)
      button.setAccessibleName(picker.name)
      container.setChildren((picker.showsDate ? [button] : []) + (picker.showsTime ? [hour, colon, minute] : []))
      gtk_menu_button_set_label(button.opaque, picker.dayText)
      func part(_ component: Calendar.Component) -> Int32 {
        Int32(clamping: calendar.component(component, from: picker.date))
      }
      gtk_spin_button_set_value(hour.opaque, Double(part(.hour)))
      gtk_spin_button_set_value(minute.opaque, Double(part(.minute)))
      // GLib has no dates beyond the year 9999.
      guard let day = g_date_time_new_local(part(.year), part(.month), part(.day), 12, 0, 0) else { return }
      gtk_calendar_select_day(days.opaque, day)
      g_date_time_unref(day)
    }

    override func updateChildren(_ children: [Node]) {}

    private func report() {
      send(self.chosenDate.map { .setDate($0) })
    }

    /// Nil if the widgets show the date that the node has already.
    private var chosenDate: Date? {
      guard let date = picker?.date else { return nil }
      let old: DateComponents = calendar.dateComponents([.year, .month, .day, .hour, .minute, .second], from: date)
      let day: OpaquePointer = gtk_calendar_get_date(days.opaque)
      defer { g_date_time_unref(day) }
      var new: DateComponents = old
      new.year = Int(g_date_time_get_year(day))
      new.month = Int(g_date_time_get_month(day))
      new.day = Int(g_date_time_get_day_of_month(day))
      new.hour = Int(gtk_spin_button_get_value_as_int(hour.opaque))
      new.minute = Int(gtk_spin_button_get_value_as_int(minute.opaque))
      return new == old ? nil : calendar.date(from: new)
    }
  }
#endif
