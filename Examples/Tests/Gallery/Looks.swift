import SwiftUI

/// Views whose sizes and colours a test reads from the screen. The title says what the environment holds.
struct Looks: View {
  @Environment(\.colorScheme) private var scheme

  var body: some View {
    VStack {
      HStack(spacing: 0) {
        Text("A").frame(maxWidth: .infinity).background(Color.marker(1))
        Text("A very much longer caption").frame(maxWidth: .infinity).background(Color.marker(2))
      }
      Rectangle().fill(.tint).frame(width: 20, height: 20).tint(Color.marker(3))
      Button(action: {}, label: { Text("Styled").frame(width: 80, height: 30) })
        .background(Color.marker(4))
      TextField("Body", text: .constant("")).border(Color.marker(5))
      TextField("Large", text: .constant("")).font(.system(size: 51)).border(Color.marker(6))
      Color.marker(7).frame(width: 40, height: 10).rotationEffect(.degrees(90)).offset(x: 100).padding(.vertical)
      // Its soft edge passes for markers with higher numbers, so it has the highest.
      Circle().trim(from: 0, to: 0.5).fill(Color.marker(12)).frame(width: 60, height: 60)
      Color("Marker").frame(width: 20, height: 20)
      if scheme == .dark {
        Image(.marker).resizable().scaledToFill().frame(width: 60, height: 60)
      } else {
        Image(.marker).resizable().scaledToFit().frame(height: 30)
      }
      Text("Supercalifragilistic").background(Color.marker(8)).frame(width: 10)
    }
    .foregroundStyle(.clear)
    .navigationTitle("\(String(describing: scheme)) \(1234.5.formatted())")
  }
}

struct Columns: View {
  var body: some View {
    NavigationSplitView {
      List { NavigationLink("Row") { Color.marker(2).navigationTitle("Page") }.background(Color.marker(1)) }
        .navigationTitle("Sidebar")
    } detail: {
      Color.marker(3)
    }
  }
}

struct Files: View {
  @State private var isChoosing = true
  @State private var title = "Nothing"

  var body: some View {
    Text("Files").navigationTitle(title).fileImporter(isPresented: $isChoosing, allowedContentTypes: [.json]) {
      title = (try? String(contentsOf: $0.get(), encoding: .utf8)) ?? "Unread"
    }
  }
}
