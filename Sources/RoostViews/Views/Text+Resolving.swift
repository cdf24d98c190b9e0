import Foundation

extension Text {
  /// A stretch of a text that has one look.
  struct Run: Equatable, Sendable {
    /// Writes a value in a view's conventions. The string that it gave at first stands for it in comparisons.
    fileprivate struct Writer: Equatable, @unchecked Sendable {
      let write: (Conventions) -> String
      /// Whether what it writes changes with the time.
      let ticks: Bool

      static func == (lhs: Writer, rhs: Writer) -> Bool { lhs.ticks == rhs.ticks }
    }

    var string: String
    var image: Image?
    var attributes: TextAttributes = TextAttributes()
    fileprivate var writer: Writer?

    init(string: String, image: Image? = nil) {
      (self.string, self.image) = (string, image)
    }

    init(ticks: Bool = false, _ write: @escaping (Conventions) -> String) {
      (string, writer) = (write(Conventions()), Writer(write: write, ticks: ticks))
    }

    fileprivate func string(in conventions: Conventions) -> String {
      guard let writer, writer.ticks || conventions != Conventions() else { return string }
      return writer.write(conventions)
    }
  }

  func resolved(in environment: EnvironmentValues) -> Widget.Text {
    let style: TextAttributes = environment.textStyle
    let resolved: [Widget.Text.Run] = applying(style).runs.map { run in
      let string: String = run.string(in: environment.conventions)
      return Widget.Text.Run(
        string: style.textCase.map { $0 == .uppercase ? string.uppercased() : string.lowercased() } ?? string,
        font: run.attributes.typeface, paint: run.attributes.paint, isUnderlined: run.attributes.isUnderlined == true,
        isStruckThrough: run.attributes.isStruckThrough == true, tracking: run.attributes.tracking ?? 0)
    }
    return Widget.Text(
      runs: resolved, lineLimit: style.lineLimit, alignment: style.alignment, truncation: style.truncation,
      isSelectable: style.isSelectable)
  }
}

extension Text: View, StructuralView {
  static var isSingleItem: Bool { true }
  public var body: Never { noBody }

  func showChildren(in element: Element) {
    if runs.contains(where: { $0.image != nil }) {
      element.show(TextWithImages(runs: runs), in: element.environment)
    } else if runs.contains(where: { $0.writer?.ticks == true }) {
      element.show(
        TimelineView(.periodic(from: .now, by: 1)) { Letters(text: self, time: $0.date) }, in: element.environment)
    } else {
      element.show(Letters(text: self), in: element.environment)
    }
  }
}

private struct Letters: WidgetView {
  let text: Text
  /// It only makes the view differ from the last.
  var time: Date?

  var body: Never { noBody }

  func widget(in environment: EnvironmentValues, content: inout Output) -> Widget {
    .text(text.resolved(in: environment))
  }
}

/// The parts stand side by side, and each wraps by itself.
private struct TextWithImages: View {
  let runs: [Text.Run]

  var body: some View {
    let parts: [[Text.Run]] = runs.reduce(into: []) { parts, run in
      if run.image == nil, let last = parts.last, last[0].image == nil {
        parts[parts.count - 1].append(run)
      } else {
        parts.append([run])
      }
    }
    HStack(spacing: 0) {
      ForEach(parts.indices) { index in
        if let image = parts[index][0].image {
          image.changingEnvironment { environment in
            var style: TextAttributes = parts[index][0].attributes
            style.inherit(from: environment.textStyle)
            environment.textStyle = style
          }
        } else {
          Text(runs: parts[index])
        }
      }
    }
  }
}
