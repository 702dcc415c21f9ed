#include "pipeline/files/tiled_plan.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>
#include <numbers>
#include <optional>
#include <pugixml.hpp>
#include <set>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "common/space/room_message.h"
#include "common/status.h"
#include "common/utf8.h"
#include "common/words.h"

namespace diorama::pipeline {
namespace {

using Json = nlohmann::json;
using Properties = std::map<std::string, std::string>;

constexpr int kMaxDepth = 32;  // Of groups in groups.
constexpr int kMaxMapItems = 1'000'000;
constexpr int kMaxTemplateItems = 2'000;
constexpr int kEllipseCorners = 16;
// How far a door may lie from the spaces that it joins, which may be a wall apart.
constexpr Mm kDoorReach = 650;

// An element of a .tmx as a .tmj has it, but for numbers, which stay text.
Json AsJson(const pugi::xml_node& element, int depth) {
  Json json = Json::object();
  for (const pugi::xml_attribute& given : element.attributes()) json[given.name()] = given.value();
  const auto append = [&](const char* list, Json item) {
    if (!json[list].is_array()) json[list] = Json::array();
    json[list].push_back(std::move(item));
  };
  for (const pugi::xml_node& child : element.children()) {
    const std::string tag = child.name();
    if (depth > kMaxDepth + 2) break;
    if (tag == "group" || tag == "objectgroup" || tag == "object") {
      append(tag == "object" ? "objects" : "layers", AsJson(child, depth + 1));
    } else if (tag == "properties") {
      for (const pugi::xml_node& property : child.children("property")) {
        Json read = AsJson(property, depth + 1);
        if (!read.contains("value")) read["value"] = property.child_value();
        append("properties", std::move(read));
      }
    } else if (tag == "polygon" || tag == "polyline") {
      for (const absl::string_view pair :
           absl::StrSplit(child.attribute("points").value(), ' ', absl::SkipWhitespace())) {
        const std::pair<std::string, std::string> at = absl::StrSplit(pair, ',');
        append(tag.c_str(), {{"x", at.first}, {"y", at.second}});
      }
    } else if (tag == "ellipse" || tag == "point" || tag == "text") {
      json[tag] = true;
    }
  }
  return json;
}

absl::StatusOr<Json> Parse(const std::string& text, int most_items) {
  // Each element, attribute or value comes with one of these, and takes far more memory than text.
  const auto starts_item = [](char c) {
    return std::string_view("<=,[{").find(c) != std::string_view::npos;
  };
  if (std::ranges::count_if(text, starts_item) > most_items) {
    return Invalid("it is past the limit of ", most_items,
                   " items; save its tile layers as Base64, or remove them");
  }
  if (absl::StripLeadingAsciiWhitespace(text).substr(0, 1) != "<") {
    Json json = Json::parse(text, nullptr, false, /*ignore_comments=*/true);
    if (json.is_object()) return json;
    return Invalid("it is no map of Tiled's; save it as .tmj or .tmx");
  }
  pugi::xml_document document;
  const pugi::xml_parse_result read = document.load_string(text.c_str());
  if (read) return AsJson(document.document_element(), 0);
  const auto end = text.begin() + std::clamp<ptrdiff_t>(read.offset, 0, std::ssize(text));
  return Invalid("line ", 1 + std::count(text.begin(), end, '\n'), ": ", read.description(),
                 "; save the map again from Tiled");
}

const Json& Member(const Json& json, const char* key) {
  static const Json kNone;
  const auto found = json.find(key);
  return found == json.end() ? kNone : *found;
}

const Json& List(const Json& json, const char* key) {
  static const Json kEmpty = Json::array();
  return Member(json, key).is_array() ? Member(json, key) : kEmpty;
}

std::string Text(const Json& json, const char* key) {
  const Json& value = Member(json, key);
  if (value.is_string()) return std::string(absl::StripAsciiWhitespace(value.get<std::string>()));
  return value.is_number() || value.is_boolean() ? value.dump() : "";
}

// NaN for what is no number, which no check of a range passes.
double NumberIn(const std::string& text) {
  double number = 0;
  return text.empty() || absl::SimpleAtod(text, &number) ? number : NAN;
}

double Number(const Json& json, const char* key) { return NumberIn(Text(json, key)); }

// Adds its own to `properties`, and returns the ids of the objects that they refer to.
std::vector<std::string> ReadProperties(const Json& owner, Properties& properties) {
  std::vector<std::string> references;
  for (const Json& property : List(owner, "properties")) {
    std::string name = NameKey(Text(property, "name"));
    if (name == "story" || name == "floor" || name == "level") name = "storey";
    if (name == "meters per tile") name = "metres per tile";
    properties[name] = Text(property, "value");
    if (Text(property, "type") == "object") references.push_back(properties[name]);
  }
  return references;
}

// What a layer hands down to those in it.
struct Frame {
  double x = 0;
  double y = 0;
  Properties properties;
};

// A door or a line, which joins the spaces under it.
struct Link {
  std::string name;
  Outline points;
  int storey = 0;
  bool is_line = false;
};

class MapReader {
 public:
  explicit MapReader(const ReadTemplate& read_template) : read_template_(read_template) {}

  absl::StatusOr<v1::Room> Read(const Json& map) && {
    Properties properties = {{"metres per tile", "1"}};
    ReadProperties(map, properties);
    const double tile = NumberIn(properties["metres per tile"]);
    RETURN_IF_ERROR(CheckRange("the property \"metres per tile\"", tile, 0.01, 100));
    // In an isometric map, objects are measured in tile heights both ways.
    const char* across = Text(map, "orientation") == "isometric" ? "tileheight" : "tilewidth";
    RETURN_IF_ERROR(CheckRange(across, Number(map, across), 1, 1e6, "pixels"));
    RETURN_IF_ERROR(CheckRange("tileheight", Number(map, "tileheight"), 1, 1e6, "pixels"));
    scale_ = {tile / Number(map, across), tile / Number(map, "tileheight")};
    RETURN_IF_ERROR(ReadLayer(map, {}, 0));
    if (plan_.spaces().empty()) {
      return Invalid("it has no spaces; draw each as a rectangle or a polygon on an object layer, ",
                     "and give it a name, like \"kitchen\"");
    }
    for (const Link& link : links_) RETURN_IF_ERROR(Follow(link));
    for (const auto& [from, object] : references_) {
      if (space_of_.contains(object)) Connect(from, space_of_[object]);
    }
    return std::move(plan_);
  }

 private:
  absl::Status ReadLayer(const Json& layer, Frame frame, int depth) {
    RETURN_IF_ERROR(CheckCount("groups within groups", depth, kMaxDepth));
    frame.x += Number(layer, "offsetx");
    frame.y += Number(layer, "offsety");
    const std::string name = NormalizeName(Text(layer, "name"));
    if (absl::string_view number = name; absl::ConsumePrefix(&number, "storey ")) {
      frame.properties["storey"] = std::string(number);
    }
    Properties own;
    ReadProperties(layer, own);
    if (own.contains("storey")) frame.properties["storey"] = own["storey"];
    for (const Json& object : List(layer, "objects")) {
      const absl::Status read = ReadObject(object, frame);
      if (read.ok()) continue;
      return Invalid("the object ", Quoted(Text(object, "name")), " (ID ", Text(object, "id"),
                     "): ", read.message());
    }
    for (const Json& inner : List(layer, "layers")) {
      RETURN_IF_ERROR(ReadLayer(inner, frame, depth + 1));
    }
    return absl::OkStatus();
  }

  // The object that a template's instances start from.
  absl::StatusOr<const Json*> TemplateOf(const Json& object) {
    const std::string name = Text(object, "template");
    if (name.empty()) return &object;
    if (!templates_.contains(name)) {
      RETURN_IF_ERROR(CheckCount("templates", std::ssize(templates_) + 1, kMaxSpaces));
      ASSIGN_OR_RETURN(const std::string bytes, read_template_(name));
      ASSIGN_OR_RETURN(templates_[name], Parse(DecodeText(bytes), kMaxTemplateItems));
    }
    const Json& objects = List(templates_[name], "objects");
    return objects.empty() ? &Member(templates_[name], "object") : &objects.front();
  }

  absl::Status ReadObject(const Json& instance, const Frame& frame) {
    ASSIGN_OR_RETURN(const Json* base, TemplateOf(instance));
    const auto with = [&](const char* key) -> const Json& {
      return instance.contains(key) ? instance : *base;
    };
    const auto text = [&](const char* key) { return Text(with(key), key); };
    Properties properties = frame.properties;
    ReadProperties(*base, properties);
    const std::vector<std::string> references = ReadProperties(instance, properties);
    const std::string name = text("name");
    const std::string type = NameKey(text("class").empty() ? text("type") : text("class"));
    const auto is = [&](const char* kind) { return type == kind || NameKey(name) == kind; };
    const bool is_line = with("polyline").contains("polyline");
    const bool is_door = is("door") || is("entrance door") || is("front door");
    // A click with the rectangle tool leaves a marker of no size.
    const bool has_size = with("polygon").contains("polygon") || NumberIn(text("width")) != 0 ||
                          NumberIn(text("height")) != 0;
    const bool is_area = has_size && text("point") != "true" && !with("text").contains("text") &&
                         text("gid").empty() && !is_line;
    const bool is_space = is_area && !name.empty() && !is("window") && !is("object") && !is("prop");
    if (!is_line && !is_door && !is("keep clear") && !is_space) return absl::OkStatus();

    const double storey = NumberIn(properties["storey"]);
    if (storey != std::floor(storey)) {
      return Invalid("its storey is ", Quoted(properties["storey"]),
                     "; write a whole number, with 0 for the ground floor");
    }
    RETURN_IF_ERROR(CheckRange("its storey", storey, -kMaxStoreys, kMaxStoreys - 1));
    ASSIGN_OR_RETURN(Outline points, PointsOf(with, frame));
    if (is_line || is_door) {
      links_.push_back(
          {absl::StrCat(is_line ? "the line" : "the door", " with the ID ", text("id")),
           std::move(points), static_cast<int>(storey), is_line});
      return CheckCount("doors and lines", std::ssize(links_), kMaxConnections);
    }
    if (!IsSimple(points)) return Invalid("it must enclose a floor, and its walls must not cross");
    if (is("keep clear")) {
      WriteOutline(points, *plan_.add_keep_clear()->mutable_outline());
      return CheckCount("zones to keep clear", plan_.keep_clear_size(), kMaxFeatures);
    }
    v1::WantedSpace& space = *plan_.add_spaces();
    space.set_id(name);
    for (int n = 2; !ids_.insert(space.id()).second; ++n) space.set_id(absl::StrCat(name, "_", n));
    space.set_place(properties["place"]);
    if (space.place().empty() && !is("room") && !is("space")) space.set_place(type);
    space.set_storey(static_cast<int>(storey));
    WriteOutline(points, *space.mutable_outline());
    floors_.push_back(std::move(points));
    space_of_[text("id")] = space.id();
    for (const std::string& object : references) references_.emplace_back(space.id(), object);
    return CheckCount("spaces", plan_.spaces_size(), kMaxSpaces);
  }

  // In the site's frame. `with` gives whichever of an object and its template has a key.
  template <typename With>
  absl::StatusOr<Outline> PointsOf(const With& with, const Frame& frame) const {
    const auto number = [&](const char* key) { return Number(with(key), key); };
    const double width = number("width");
    const double height = number("height");
    std::vector<std::pair<double, double>> own;
    for (const char* shape : {"polygon", "polyline"}) {
      const Json& corners = List(with(shape), shape);
      RETURN_IF_ERROR(CheckCount("corners", std::ssize(corners), kMaxCorners));
      for (const Json& corner : corners) own.emplace_back(Number(corner, "x"), Number(corner, "y"));
    }
    for (int i = 0; Text(with("ellipse"), "ellipse") == "true" && i < kEllipseCorners; ++i) {
      // Half a step on, so that four walls are square to the ellipse's axes.
      const double angle = 2 * std::numbers::pi * (i + 0.5) / kEllipseCorners;
      own.emplace_back(width * (1 + std::cos(angle)) / 2, height * (1 + std::sin(angle)) / 2);
    }
    // A tile hangs from its lower left corner.
    const double down = Text(with("gid"), "gid").empty() ? height : -height;
    if (own.empty()) own = {{0, 0}, {width, 0}, {width, down}, {0, down}};
    const double turn = number("rotation") * std::numbers::pi / 180;
    Outline points;
    for (const auto& [u, v] : own) {
      const double x = frame.x + number("x") + u * std::cos(turn) - v * std::sin(turn);
      const double y = frame.y + number("y") + u * std::sin(turn) + v * std::cos(turn);
      RETURN_IF_ERROR(CheckRange("its x", x * scale_.first, -kFarthest, kFarthest, "metres"));
      RETURN_IF_ERROR(CheckRange("its y", y * scale_.second, -kFarthest, kFarthest, "metres"));
      const Point point = {ToMm(x * scale_.first), ToMm(y * scale_.second)};
      if (points.empty() || point != points.back()) points.push_back(point);
    }
    if (points.size() > 1 && points.front() == points.back()) points.pop_back();
    return points;
  }

  std::string SpaceAt(Point point, int storey) const {
    for (int i = 0; i < plan_.spaces_size(); ++i) {
      if (plan_.spaces(i).storey() == storey && IsInside(point, floors_[i])) {
        return plan_.spaces(i).id();
      }
    }
    return kOutside;
  }

  absl::Status Follow(const Link& link) {
    std::vector<std::string> ends;
    if (link.is_line) {
      for (const Point point : link.points) ends.push_back(SpaceAt(point, link.storey));
      // A bend may lie in a wall.
      if (ends.size() > 2)
        ends.erase(std::remove(ends.begin() + 1, ends.end() - 1, kOutside), ends.end() - 1);
    } else {
      const Point middle =
          Rect{link.points.front().x, link.points.front().z, link.points[link.points.size() / 2].x,
               link.points[link.points.size() / 2].z}
              .centre();
      for (const Point step : {Point{kDoorReach, 0}, Point{0, kDoorReach}}) {
        const std::string one = SpaceAt(middle + step, link.storey);
        const std::string other = SpaceAt(middle - step, link.storey);
        if (one != other && (ends.empty() || HasName(ends, kOutside))) ends = {one, other};
      }
      if (ends.empty()) return Invalid(link.name, " is on no space's wall; move it onto one");
    }
    for (size_t i = 1; i < ends.size(); ++i) Connect(ends[i - 1], ends[i]);
    return CheckCount("connections", plan_.connections_size(), kMaxConnections);
  }

  void Connect(const std::string& one, const std::string& other) {
    if (one == other || !joined_.insert(std::minmax(one, other)).second) return;
    v1::WantedConnection& way = *plan_.add_connections();
    way.add_between(one);
    way.add_between(other);
  }

  const ReadTemplate& read_template_;
  std::map<std::string, Json> templates_;
  std::pair<double, double> scale_;  // Metres a pixel, along x and y.
  v1::Room plan_;
  std::vector<Outline> floors_;  // Of the plan's spaces.
  std::set<std::string> ids_ = {kOutside};
  std::map<std::string, std::string> space_of_;  // By an object's ID.
  std::vector<Link> links_;
  // A space, and the ID of an object that one of its properties refers to.
  std::vector<std::pair<std::string, std::string>> references_;
  std::set<std::pair<std::string, std::string>> joined_;
};

}  // namespace

absl::StatusOr<v1::Room> ReadTiledPlan(const std::string& text, const std::string& source,
                                       const ReadTemplate& read_template) {
  const absl::StatusOr<Json> map = Parse(text, kMaxMapItems);
  absl::StatusOr<v1::Room> plan = map.ok() ? MapReader(read_template).Read(*map) : map.status();
  if (!plan.ok()) return Invalid(source, ": ", plan.status().message());
  return plan;
}

}  // namespace diorama::pipeline
