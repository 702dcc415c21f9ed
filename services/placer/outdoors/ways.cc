// The plan of ways: where each kind runs.
#include "services/placer/outdoors/patterns.h"
#include "services/placer/outdoors/steps.h"
#include "services/placer/outdoors/way_building.h"

namespace diorama::placer::outdoors {
namespace {

// Metres.
constexpr double kShortestPart = 6;  // Of a way that something has cut in two.
constexpr double kPierRamp = 4;      // On the shore, for each metre that a pier is raised.

struct Usual {
  absl::string_view kind;
  double width;
  const char* surface;
  double pavement = 0;
  int lanes = 0;
};
constexpr auto kUsual = std::to_array<Usual>({{"trail", 1.6, "earth"},
                                              {"loop", 2, "gravel"},
                                              {"avenue", 3, "gravel"},
                                              {"lane", 3.4, "earth"},
                                              {"street", 7, "asphalt", 2.4, 2},
                                              {"road", 6.5, "asphalt", 0, 2},
                                              {"track", 5, "clay"},
                                              {"crossroads", 2.6, "gravel"},
                                              {"grid", 2, "gravel"},
                                              {"rails", 3, "gravel"},
                                              {"runway", 14, "asphalt", 0, 2},
                                              {"promenade", 4, "pavers"},
                                              {"pier", 2.4, "planks"},
                                              {"boardwalk", 1.8, "planks"}});

WayPlan PlanOf(const Wish& wish) {
  const auto* usual = std::ranges::find(kUsual, absl::string_view(wish->kind()), &Usual::kind);
  if (usual == kUsual.end()) usual = kUsual.begin();
  WayPlan plan = {.width = std::max(wish.Width(usual->width), 0.9),
                  .pavement = wish.Number("pavement", usual->pavement),
                  .lanes = static_cast<int>(wish.Number("lanes", usual->lanes)),
                  .surface = wish->finish(),
                  .is_level = wish.Has("level"),
                  .below = wish.Number("below", 0),
                  .over_water = wish.Number("raised", 0)};
  if (plan.surface.material().empty()) plan.surface.set_material(usual->surface);
  if (plan.surface.material() != "asphalt" && !wish.Has("lanes")) plan.lanes = 0;
  if (plan.pavement > 0 || plan.lanes > 0) plan.kind = v1::Way::STREET;
  if (wish.Is("rails")) plan.kind = v1::Way::RAILS;
  if (wish.Is("pier") || wish.Is("boardwalk")) plan.kind = v1::Way::PIER;
  return plan;
}

// From `from` to `to`, swaying by up to `sway` between them.
Course Swaying(Vec from, Vec to, double sway, Random& random) {
  const double length = Length(to - from);
  const double phase = random.Uniform(0, kFullTurn);
  const double wave = random.Uniform(26, 38);
  const int count = std::max(static_cast<int>(length), 1);
  Course course;
  for (int i = 0; i <= count; ++i) {
    const double along = length * i / count;
    const double out = sway * Eased(std::min(along, length - along) / 9) *
                       std::sin(phase + kFullTurn * along / wave);
    course.push_back(from + Unit(to - from) * along + SideOf(Unit(to - from)) * out);
  }
  return course;
}

class WayLayer {
 public:
  WayLayer(const Wish& wish, Works& works)
      : wish_(wish),
        works_(works),
        ground_(works.ground),
        plan_(PlanOf(wish)),
        random_(works.RandomFor(wish)) {
    const std::vector<const Region*> within = works.Find(wish.Object("in"));
    if (!within.empty()) within_ = within.front();
  }

  void Run() {
    if (wish_.Has("in") && within_ == nullptr) return;
    if (!works_.named.contains("way") && plan_.kind != v1::Way::RAILS &&
        plan_.kind != v1::Way::PIER) {
      works_.path = plan_.surface;
      if (plan_.pavement > 0) works_.path.set_material("pavers");
    }
    if (!wish_->markings().empty()) return Drawn();
    if (wish_.Is("pier")) return Piers();
    if (wish_.Is("promenade") || wish_.Has("along")) return Beside();
    if (wish_.Is("loop") || wish_.Is("track")) return Loop();
    if (wish_.Is("trail") || wish_.Is("boardwalk")) return Trail();
    if (wish_.Is("crossroads") || wish_.Is("grid")) {
      Straight(false);
      return Straight(true);
    }
    Straight(wish_.Has("across"));
  }

 private:
  Footprint Frame() const {
    return within_ != nullptr && within_->type == Region::kPlot ? within_->area : works_.Facing("");
  }

  bool IsCut(Vec at) const {
    const Node& node = ground_.NodeAt(at);
    return !ground_.Holds(at) || node.Is(kSolid | kBuilt) ||
           !works_.Allows(node, within_ == nullptr ? 0 : within_->plot, false);
  }

  // Builds the parts of `line` that nothing stands on. Each goes a step into a plot that it meets.
  void Lay(const Course& line, const std::vector<std::string>& names = {"way"}) {
    const Course course = Resampled(line, 1);
    const auto is_wet = [&](size_t i) {
      return ground_.NodeAt(course[i]).Is(kWater) && !ground_.NodeAt(course[i]).Is(kDeck);
    };
    std::vector<bool> cuts;
    for (const Vec at : course) cuts.push_back(IsCut(at));
    for (size_t start = 0, end = 0; start < course.size(); start = end + 1) {
      for (end = start; end < course.size() && !cuts[end];) ++end;
      if (end - start < (start == 0 ? 2 : kShortestPart)) continue;
      const auto enters = [&](size_t i) {
        return i < course.size() && ground_.Holds(course[i]) &&
               !ground_.NodeAt(course[i]).Is(kSolid | kBuilt);
      };
      size_t first = start > 0 && enters(start - 1) ? start - 1 : start;
      size_t last = enters(end) ? end : end - 1;
      while (plan_.kind != v1::Way::PIER && first < last && is_wet(first)) ++first;
      while (plan_.kind != v1::Way::PIER && first < last && is_wet(last)) --last;
      if (last - first < 2) continue;
      const Course part(course.begin() + static_cast<ptrdiff_t>(first),
                        course.begin() + static_cast<ptrdiff_t>(last) + 1);
      BuildWay(part, plan_, works_);
      const Footprint middle = {part[part.size() / 2], {plan_.width, plan_.width}};
      laid_ = &works_.Add({Region::kRoute, middle, part, plan_.width / 2, plan_.pavement,
                           within_ == nullptr ? 0 : within_->plot},
                          wish_, names);
    }
  }

  void Drawn() {
    Course course = Resampled(wish_.Through(Frame()), 1);
    for (int pass = 0; pass < (wish_.Has("straight") ? 0 : 14); ++pass) {
      for (size_t i = 1; i + 1 < course.size(); ++i)
        course[i] = (course[i - 1] + course[i] + course[i + 1]) * (1.0 / 3);
    }
    Lay(course);
  }

  void Straight(bool across) {
    const Footprint site = Frame();
    const Footprint frame =
        across ? Footprint{site.at, {site.size.z, site.size.x}, SideOf(site.front)} : site;
    const Vec anchor = AnchorsOf(wish_, site, "centre").front();
    const bool is_numbered = wish_.Has("at") && wish_.Object("at").empty();
    const double span =
        is_numbered ? frame.size.x / 2
                    : std::max(frame.size.x / 2 - plan_.width / 2 - plan_.pavement - 3, 0.0);
    double middle = (across ? -anchor.z : anchor.x) * span;
    if (!wish_.Has("at") && within_ == nullptr) middle = frame.ToLocal(works_.inner.at).x;
    const double whole = plan_.width + 2 * plan_.pavement;
    const double every = std::max(
        wish_.Number("every", wish_.Is("grid") ? 6 * whole : whole + 1.5, across ? 1 : 0), whole);
    const int count = wish_.Is("grid")
                          ? 2 * static_cast<int>((frame.size.x / 2 - whole - 3) / every) + 1
                          : std::max(wish_->count(), 1);
    const bool winds = wish_.Has("winding") || (wish_.Is("lane") && !wish_.Has("straight"));
    for (int i = 0; i < std::min(count, 60); ++i) {
      const double x = middle + (i - (count - 1) / 2.0) * every;
      const double sway = winds ? std::min(0.05 * frame.size.x, 3.0) : 0;
      Vec from = frame.ToSite({x, frame.size.z / 2});
      Vec to = frame.ToSite({x, -frame.size.z / 2});
      if (!across && count == 1 && (wish_.Is("avenue") || wish_.Is("lane") || wish_.Is("road")))
        LeadToDoor(from, to);
      Lay(Swaying(from, to, sway, random_));
    }
  }

  // A way that would run into a building's front goes to its door, and from the street before it.
  void LeadToDoor(Vec& from, Vec& to) const {
    const Region* met = nullptr;
    for (const Region& lot : works_.regions) {
      if (lot.type == Region::kLot && lot.door && lot.door_front.z > 0.9 &&
          std::abs(lot.area.at.x - from.x) < lot.area.size.x / 2 && lot.door->z < from.z - 2 &&
          (met == nullptr || lot.door->z > met->door->z))
        met = &lot;
    }
    if (met == nullptr) return;
    to = *met->door - met->door_front * 0.2;
    from.x = to.x;
    for (const Region* street : works_.Find("street")) {
      const double kerb = street->area.at.z - street->half_width;
      if (std::abs(street->line.front().z - street->line.back().z) < 1 && kerb > to.z + 2)
        from.z = std::min(from.z, kerb);
    }
  }

  // The nearest dry ground to `at`, on the way to the middle.
  Vec Ashore(Vec at) const {
    const Vec step = Unit(works_.inner.at - at);
    const auto is_wet = [&](Vec on) {
      return ground_.NodeAt(on).Is(kWater) && plan_.kind != v1::Way::PIER;
    };
    while ((is_wet(at) || is_wet(at + step)) && Length(works_.inner.at - at) > 1) at = at + step;
    return at;
  }

  void Trail() {
    const Vec site = ground_.size();
    const auto aside = [&](double side) { return side * random_.Uniform(0.35, 0.65); };
    const bool across = wish_.Has("across");
    const double bias =
        wish_.Has("at") ? AnchorsOf(wish_, works_.inner, "centre").front().x * site.x * 0.25 : 0;
    Vec from = Ashore(across ? Vec{0, aside(site.z)} : Vec{aside(site.x) + bias, site.z});
    Vec beyond = Ashore(across ? Vec{site.x, aside(site.z)} : Vec{aside(site.x) + bias, 0});
    // It leads from the first exit to a little past the middle, and the other exits join it.
    if (!works_.exits.empty()) {
      from = works_.exits.front().at;
      beyond = Ashore(works_.inner.at + (works_.inner.at - from) * 0.25);
    }
    if (within_ != nullptr && within_->half_width > 0) {
      return Lay(Offset(within_->line, ground_.NodeAt(within_->area.at).Is(kWater) ||
                                               works_.named.contains("water")
                                           ? -0.55 * within_->half_width
                                           : 0));
    }
    const std::vector<const Region*> goals = works_.Find(wish_.Object("to"));
    const Region* goal = !goals.empty()              ? goals.front()
                         : across || wish_.Has("at") ? nullptr
                                                     : works_.focus;
    if (goal == nullptr && works_.is_enclosed && !IsLaid(plan_.surface)) Clearing(beyond);
    if (goal == nullptr) return Wind(from, beyond);
    const Walk edge(goal->line);
    if (goal->type == Region::kLandform) return Wind(from, goal->area.at);
    const Vec near = goal->door.value_or(edge.At(edge.Nearest(from)));
    const Vec out = goal->door ? goal->door_front : Unit(from - near);
    const bool enters = goal->type == Region::kPlot;
    Wind(from, near + out * (goal->type == Region::kLot ? 0 : enters ? -0.8 : 1.2), out);
    if (enters && goal->area.oval && !wish_.Has("to") &&
        Length(beyond - goal->area.at) > goal->area.radius() + kShortestPart) {
      const Vec far = edge.At(edge.Nearest(beyond));
      Wind(beyond, far - Unit(beyond - far), Unit(beyond - far));
    }
  }

  // So that a trail does not just stop.
  void Clearing(Vec at) {
    v1::Patch& patch = *works_.land.add_patches();
    *patch.mutable_cover() = plan_.surface;
    patch.set_blend(1);
    WriteClosed(Footprint{at, {5, 4.2}, kSouth, true}.Outline(0.25, random_.Next()),
                *patch.mutable_outline());
  }

  // By an easy curve if the ground allows one. It arrives against `out`.
  void Wind(Vec from, Vec to, std::optional<Vec> out = {}) {
    const Vec approach = out ? to + *out * std::min(3.0, Length(to - from) / 3) : to;
    Course course;
    for (int attempt = 0; attempt < 4 && course.empty(); ++attempt) {
      course = Swaying(from, approach, std::min(0.11 * Length(to - from), 3.5), random_);
      int wet = 0;
      bool is_easy = true;
      for (size_t i = 1; i < course.size(); ++i) {
        const Node& node = ground_.NodeAt(course[i]);
        const Node& last = ground_.NodeAt(course[i - 1]);
        wet += node.Is(kWater) && plan_.kind != v1::Way::PIER ? 1 : 0;
        is_easy = is_easy && !IsCut(course[i]) &&
                  (node.Is(kWater | kGap) || last.Is(kWater | kGap) ||
                   std::abs(node.height - last.height) < 0.6);
      }
      if (!is_easy || wet > 12) course.clear();
    }
    if (course.empty()) {
      course = FindRoute(
          works_, from, within_ == nullptr ? 0 : within_->plot,
          [&](int node) { return Length(ground_.PlaceOf(node) - approach) < 1.1; }, approach);
    }
    if (course.empty()) return;
    course.push_back(to);
    Lay(course);
  }

  void Loop() {
    const std::vector<const Region*> held = works_.Find(wish_.Object("round"));
    Footprint ring =
        held.empty()
            ? Footprint{works_.inner.at, works_.inner.size * (wish_.Is("track") ? 0.8 : 0.66)}
            : held[0]->area.Grown(wish_.Number("back", 1.2) + plan_.width / 2);
    if (within_ != nullptr && held.empty()) ring = within_->area.Grown(-plan_.width);
    Course course;
    if (wish_.Is("track")) {
      // Two straights and two half circles.
      const bool is_wide = ring.size.x >= ring.size.z;
      const double radius = std::min(ring.size.x, ring.size.z) / 2;
      const double straight = ring.radius() - radius * (held.empty() ? 1 : 0.25);
      for (int i = 0; i <= 48; ++i) {
        const Vec out = Heading(-kFullTurn * (i % 48 + 0.5) / 48);
        const Vec shift = is_wide ? Vec{out.x > 0 ? straight : -straight, 0}
                                  : Vec{0, out.z > 0 ? straight : -straight};
        course.push_back(ring.ToSite(out * radius + shift));
      }
    } else {
      ring.oval = !wish_.Has("straight") &&
                  (held.empty() || held[0]->area.oval || held[0]->type == Region::kThing);
      course = ring.Outline(held.empty() && !wish_.Has("oval") ? 0.22 : 0, random_.Next());
    }
    Lay(course);
    if (laid_ != nullptr) laid_->area = ring;
    if (wish_.Is("track") || wish_.Has("unlinked") || works_.Find("way").size() > 1) return;
    const Walk walk(course);
    const Vec gate = Ashore({ring.at.x, ground_.size().z});
    Lay({gate, walk.At(walk.Nearest(gate))});
  }

  // On the side of a shore or another way that is nearer to the entrance.
  void Beside() {
    const std::vector<const Region*> lines =
        works_.Find(wish_.Has("along") ? wish_.Object("along") : "water");
    if (lines.empty()) return Straight(true);
    const Region& line = *lines.front();
    const double offset =
        line.half_width + wish_.Number("back", 2) + plan_.width / 2 + plan_.pavement;
    const auto dryness = [&](const Course& course) {
      const Vec middle = course[course.size() / 2];
      return std::pair(!ground_.NodeAt(middle).Is(kWater), middle.z + 0.1 * middle.x);
    };
    const Course course = Resampled(line.line, 2);
    std::array sides = {Offset(course, offset), Offset(course, -offset)};
    if (dryness(sides[1]) > dryness(sides[0])) std::swap(sides[0], sides[1]);
    Lay(sides[0]);
    if (wish_->count() > 1) Lay(sides[1]);
  }

  void Piers() {
    const std::vector<const Region*> waters = works_.Find("water");
    if (waters.empty()) return;
    const Region& water = *waters.front();
    const Walk shore(water.line);
    const int count = std::max(wish_->count(), 1);
    for (int i = 0; i < count; ++i) {
      const double across =
          AnchorsOf(wish_, works_.inner, "centre").front().x * 0.25 + (i + 0.5) / count - 0.5;
      const Vec middle =
          IsClosed(water.line)
              ? water.area.ToSite({0.7 * across * water.area.size.x, water.area.size.z / 2})
              : Vec();
      const double along =
          IsClosed(water.line) ? shore.Nearest(middle) : shore.length() * (0.5 - 0.8 * across);
      Vec out = SideOf(Unit(shore.At(along + 3) - shore.At(along - 3)));
      Vec foot = shore.At(along);
      const bool is_stream = water.half_width > 0;
      if (is_stream ? out.z > 0 : !ground_.NodeAt(foot + out * 2).Is(kWater)) out = -out;
      foot = foot - out * water.half_width;
      double room = 1.5;
      while (ground_.Holds(foot + out * room, 2) && ground_.NodeAt(foot + out * room).Is(kWater))
        room += 1;
      const double length = std::min(wish_.Depth(0.7 * room),
                                     ground_.Holds(foot + out * room, 2) ? 0.6 * room : room - 1);
      // It is no higher than the shore has room to climb to.
      while (plan_.over_water > 0 && !ground_.Holds(foot - out * (kPierRamp * plan_.over_water), 1))
        plan_.over_water -= 0.1;
      const double ramp = std::max(2.5, kPierRamp * plan_.over_water);
      Lay({foot - out * (ground_.NodeAt(foot - out).Is(kDeck) ? 1 : ramp),
           foot + out * std::max(length, 2.0)},
          {});
      if (laid_ == nullptr) continue;
      laid_->door = laid_->line.front();
      laid_->door_front = -out;
      laid_->wants_path = true;
    }
  }

  const Wish& wish_;
  Works& works_;
  const Ground& ground_;
  WayPlan plan_;
  Random random_;
  const Region* within_ = nullptr;
  Region* laid_ = nullptr;
};

}  // namespace

void AddWays(const Wish& wish, Works& works) { WayLayer(wish, works).Run(); }

}  // namespace diorama::placer::outdoors
