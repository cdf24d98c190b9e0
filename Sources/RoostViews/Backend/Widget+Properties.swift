import Foundation

extension Widget {
  package struct Window: Equatable {
    package var title: String
    package var defaultSize: CGSize?
    /// Nil to follow the desktop.
    package var scheme: ColorScheme?
  }

  package struct FileChooser: Equatable {
    package enum Purpose: Equatable {
      case open, openSeveral, openFolder
      case save(name: String)
    }

    package var purpose: Purpose
    /// Nil if any file will do.
    package var endings: [String]?
  }

  package struct Page: Equatable {
    package var title: String = ""
    package var canGoBack: Bool = false
    /// False if there is nothing to show in a bar, or if a page within this one shows it.
    package var hasBar: Bool = false
  }

  package enum ToolbarPlacement: Equatable, Sendable {
    case leading, principal, trailing, bottom
    /// Leading, and what Escape presses in a sheet.
    case cancellation
    /// Trailing, prominent, and what Return presses in a sheet.
    case confirmation
  }

  package struct SplitView: Equatable {
    /// The width that each column asks for.
    package var widths: [CGFloat?]
    /// The columns in sight.
    package var shown: ClosedRange<Int>
  }

  package enum ListKind: Equatable, Sendable {
    case plain, grouped, sidebar, form
  }

  package struct List: Equatable {
    package enum SelectionMode: Equatable {
      case none, single, multiple
    }

    package var kind: ListKind
    package var selectionMode: SelectionMode
    package var selection: IndexSet
    package var hasBackground: Bool = true
  }

  package struct Row: Equatable {
    /// A header with no content is the gap between two sections.
    package enum Role: Equatable {
      case content, header, footer
    }

    package var role: Role = .content
    /// Whether it begins or ends a run of content rows.
    package var isFirst: Bool = false
    package var isLast: Bool = false
    package var isSelectable: Bool = false
    /// Whether one click anywhere in it, or Return, should send `activate`.
    package var isActivatable: Bool = false
    /// Whether it leads to another page, and so has a chevron.
    package var isLink: Bool = false
    package var canDelete: Bool = false
    package var canMove: Bool = false
    /// Whether to show buttons that delete and move it.
    package var isEditing: Bool = false
    package var background: Paint?
    package var hasSeparator: Bool = true
    /// Nil for those that suit the list.
    package var insets: EdgeInsets?
  }

  /// A fixed size is a minimum and a maximum that are equal. A maximum may be infinite.
  package struct Frame: Equatable {
    package var minWidth: CGFloat?
    package var maxWidth: CGFloat?
    package var minHeight: CGFloat?
    package var maxHeight: CGFloat?
    package var alignment: Alignment
  }

  package struct Text: Equatable {
    package struct Run: Equatable {
      package var string: String
      package var font: Typeface
      /// Nil for the colour that suits the place.
      package var paint: Paint?
      package var isUnderlined: Bool
      package var isStruckThrough: Bool
      /// Extra room between letters, in points.
      package var tracking: CGFloat = 0
    }

    package var runs: [Run]
    package var lineLimit: Int?
    package var alignment: HorizontalAlignment
    package var truncation: RoostViews.Text.TruncationMode = .tail
    package var isSelectable: Bool = false

    package var string: String { runs.map(\.string).joined() }
  }

  package struct Image: Equatable {
    package enum Source: Equatable, Sendable {
      /// The name of an SF Symbol.
      case symbol(String)
      /// With its pixels to a point.
      case file(URL, scale: Double)
      case bitmap(Bitmap, scale: Double)
    }

    package var source: Source
    /// The size of a symbol, relative to body text.
    package var scale: Double
    package var paint: Paint?
    /// How it takes the room that it is given, keeping its proportions. Nil if it keeps its own size.
    package var contentMode: ContentMode?
    /// Whether a picture only gives the shape that `paint` fills, as a symbol does.
    package var isTemplate: Bool = false
  }

  package enum LabelParts: Equatable, Sendable {
    /// The title still names the control, and stands in for an icon that the system lacks.
    case icon
    case title
    case both
  }

  /// What a control is part of.
  package enum Place: Equatable {
    case content, row, toolbar, menu, alert
  }

  package enum ButtonKind: Equatable, Sendable {
    case automatic, plain, borderless, bordered, prominent
    /// As plain, with text in the accent colour.
    case bare
  }

  package struct Button: Equatable {
    package var kind: ButtonKind
    package var place: Place
    package var isDestructive: Bool = false
    package var isCancel: Bool = false
    /// In a row, a link is drawn as its label alone, and the row takes the click.
    package var isLink: Bool = false
    package var shortcut: Shortcut?
  }

  package struct Shortcut: Equatable {
    /// A letter, or a control character: `\r`, `\t`, `\u{1B}`, `\u{8}`; or U+F700 to U+F703 for up, down, left, right.
    package var key: Character
    package var control: Bool
    package var shift: Bool
    package var alt: Bool
  }

  package struct TextField: Equatable {
    package enum Kind: Equatable {
      case line, secure
      /// As tall as its text, between two numbers of lines.
      case lines(ClosedRange<Int>)
      /// As tall as there is room for.
      case editor
    }

    package var kind: Kind
    package var name: String
    package var prompt: String
    package var text: String
    package var place: Place
    /// Whether the app wants the focus here; nil if it does not say.
    package var isFocused: Bool?
    /// Whether the app does something of its own on Return.
    package var hasSubmitAction: Bool = false
    /// Why what is typed cannot be taken.
    package var problem: String?
    package var font: Typeface = Typeface()
    package var paint: Paint?
    package var alignment: HorizontalAlignment = .leading
    /// Nil where that is left to the place.
    package var hasBorder: Bool?
  }

  package struct Choice: Equatable {
    package struct Option: Equatable {
      package var title: String
      package var symbol: String?
      /// The colour of its symbol, or of the shape that it shows.
      package var paint: Paint?

      package static var blank: Option { Option(title: "") }
    }

    package var options: [Option]
    package var selected: Int?
  }

  package enum PickerKind: Equatable, Sendable {
    case menu, segmented, inline
  }

  package struct DatePicker: Equatable {
    package var name: String
    package var date: Date
    package var showsDate: Bool
    package var showsTime: Bool
    package var timeZone: TimeZone
    /// The day and the time, as the user writes them.
    package var dayText: String
    package var timeText: String
  }
}
