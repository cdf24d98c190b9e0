// swift-format-ignore-file
// A line to a model, since they are alike: two attributes, and a link to the one before.
import SwiftData

@Model final class Model01: Blank { var name: String = ""; var count: Int = 0; var link: Model50?; init() {} }
@Model final class Model02: Blank { var name: String = ""; var count: Int = 0; var link: Model01?; init() {} }
@Model final class Model03: Blank { var name: String = ""; var count: Int = 0; var link: Model02?; init() {} }
@Model final class Model04: Blank { var name: String = ""; var count: Int = 0; var link: Model03?; init() {} }
@Model final class Model05: Blank { var name: String = ""; var count: Int = 0; var link: Model04?; init() {} }
@Model final class Model06: Blank { var name: String = ""; var count: Int = 0; var link: Model05?; init() {} }
@Model final class Model07: Blank { var name: String = ""; var count: Int = 0; var link: Model06?; init() {} }
@Model final class Model08: Blank { var name: String = ""; var count: Int = 0; var link: Model07?; init() {} }
@Model final class Model09: Blank { var name: String = ""; var count: Int = 0; var link: Model08?; init() {} }
@Model final class Model10: Blank { var name: String = ""; var count: Int = 0; var link: Model09?; init() {} }
@Model final class Model11: Blank { var name: String = ""; var count: Int = 0; var link: Model10?; init() {} }
@Model final class Model12: Blank { var name: String = ""; var count: Int = 0; var link: Model11?; init() {} }
@Model final class Model13: Blank { var name: String = ""; var count: Int = 0; var link: Model12?; init() {} }
@Model final class Model14: Blank { var name: String = ""; var count: Int = 0; var link: Model13?; init() {} }
@Model final class Model15: Blank { var name: String = ""; var count: Int = 0; var link: Model14?; init() {} }
@Model final class Model16: Blank { var name: String = ""; var count: Int = 0; var link: Model15?; init() {} }
@Model final class Model17: Blank { var name: String = ""; var count: Int = 0; var link: Model16?; init() {} }
@Model final class Model18: Blank { var name: String = ""; var count: Int = 0; var link: Model17?; init() {} }
@Model final class Model19: Blank { var name: String = ""; var count: Int = 0; var link: Model18?; init() {} }
@Model final class Model20: Blank { var name: String = ""; var count: Int = 0; var link: Model19?; init() {} }
@Model final class Model21: Blank { var name: String = ""; var count: Int = 0; var link: Model20?; init() {} }
@Model final class Model22: Blank { var name: String = ""; var count: Int = 0; var link: Model21?; init() {} }
@Model final class Model23: Blank { var name: String = ""; var count: Int = 0; var link: Model22?; init() {} }
@Model final class Model24: Blank { var name: String = ""; var count: Int = 0; var link: Model23?; init() {} }
@Model final class Model25: Blank { var name: String = ""; var count: Int = 0; var link: Model24?; init() {} }
@Model final class Model26: Blank { var name: String = ""; var count: Int = 0; var link: Model25?; init() {} }
@Model final class Model27: Blank { var name: String = ""; var count: Int = 0; var link: Model26?; init() {} }
@Model final class Model28: Blank { var name: String = ""; var count: Int = 0; var link: Model27?; init() {} }
@Model final class Model29: Blank { var name: String = ""; var count: Int = 0; var link: Model28?; init() {} }
@Model final class Model30: Blank { var name: String = ""; var count: Int = 0; var link: Model29?; init() {} }
@Model final class Model31: Blank { var name: String = ""; var count: Int = 0; var link: Model30?; init() {} }
@Model final class Model32: Blank { var name: String = ""; var count: Int = 0; var link: Model31?; init() {} }
@Model final class Model33: Blank { var name: String = ""; var count: Int = 0; var link: Model32?; init() {} }
@Model final class Model34: Blank { var name: String = ""; var count: Int = 0; var link: Model33?; init() {} }
@Model final class Model35: Blank { var name: String = ""; var count: Int = 0; var link: Model34?; init() {} }
@Model final class Model36: Blank { var name: String = ""; var count: Int = 0; var link: Model35?; init() {} }
@Model final class Model37: Blank { var name: String = ""; var count: Int = 0; var link: Model36?; init() {} }
@Model final class Model38: Blank { var name: String = ""; var count: Int = 0; var link: Model37?; init() {} }
@Model final class Model39: Blank { var name: String = ""; var count: Int = 0; var link: Model38?; init() {} }
@Model final class Model40: Blank { var name: String = ""; var count: Int = 0; var link: Model39?; init() {} }
@Model final class Model41: Blank { var name: String = ""; var count: Int = 0; var link: Model40?; init() {} }
@Model final class Model42: Blank { var name: String = ""; var count: Int = 0; var link: Model41?; init() {} }
@Model final class Model43: Blank { var name: String = ""; var count: Int = 0; var link: Model42?; init() {} }
@Model final class Model44: Blank { var name: String = ""; var count: Int = 0; var link: Model43?; init() {} }
@Model final class Model45: Blank { var name: String = ""; var count: Int = 0; var link: Model44?; init() {} }
@Model final class Model46: Blank { var name: String = ""; var count: Int = 0; var link: Model45?; init() {} }
@Model final class Model47: Blank { var name: String = ""; var count: Int = 0; var link: Model46?; init() {} }
@Model final class Model48: Blank { var name: String = ""; var count: Int = 0; var link: Model47?; init() {} }
@Model final class Model49: Blank { var name: String = ""; var count: Int = 0; var link: Model48?; init() {} }
@Model final class Model50: Blank { var name: String = ""; var count: Int = 0; var link: Model49?; init() {} }

var models: [any Blank.Type] { [
  Model01.self, Model02.self, Model03.self, Model04.self, Model05.self, Model06.self, Model07.self, Model08.self,
  Model09.self, Model10.self, Model11.self, Model12.self, Model13.self, Model14.self, Model15.self, Model16.self,
  Model17.self, Model18.self, Model19.self, Model20.self, Model21.self, Model22.self, Model23.self, Model24.self,
  Model25.self, Model26.self, Model27.self, Model28.self, Model29.self, Model30.self, Model31.self, Model32.self,
  Model33.self, Model34.self, Model35.self, Model36.self, Model37.self, Model38.self, Model39.self, Model40.self,
  Model41.self, Model42.self, Model43.self, Model44.self, Model45.self, Model46.self, Model47.self, Model48.self,
  Model49.self, Model50.self,
] }
