#include "services/placer/play/markers.h"

#include <map>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "common/marker_words.h"
#include "common/random.h"
#include "common/space/room_message.h"
#include "common/words.h"
#include "services/placer/play/sight.h"
#include "services/placer/play/sockets.h"

namespace diorama::placer {
namespace {

using Rule = v1::WantedMarker::Rule;

constexpr Mm kFinestPitch = 150;
constexpr double kMostPlaces = 6000;  // A larger site is searched more coarsely.
constexpr size_t kMostTargets = 4;    // Sight is tried to so many, the nearest.
constexpr Mm kNear = 1500;
constexpr Mm kBeside = 600;
constexpr Mm kApart = 800;    // The least between two markers on the floor.
constexpr Mm kSpread = 3000;  // Those of one name keep so far apart, where the rules allow.
constexpr Mm kEye = 1600;
constexpr Mm kCrouching = 800;
constexpr Mm kShoulder = 150;
constexpr Mm kStoreyWeight = 3;    // A metre up is as far as so many along.
constexpr double kFarShare = 0.6;  // Of the farthest that there is.
constexpr double kChance = 0.25;   // How much the seed adds to a merit, of 1 for each rule.

// What a rule is about.
struct Target {
  Body body;
  const PlaySpace* space = nullptr;
  const PlayThing* thing = nullptr;

  Spot Eye() const {
    if (thing != nullptr) return {body.pose.at, body.box.high};
    return {body.pose.ToRoom(Point{0, kStepHeight}), body.pose.y + kEye};
  }
};

struct Candidate {
  Spot spot;
  const PlaySpace* space;
  const PlayThing* of = nullptr;
  const v1::Socket* socket = nullptr;  // Null on the floor.
  uint32_t kept = 0;                   // A bit for each rule, the first one highest.
  double merit = 0;
};

Mm GapTo(const Target& target, const Candidate& place) {
  const Box& box = target.body.box;
  const bool is_level = target.space == nullptr || target.space == place.space ||
                        target.space->stated().storey() == place.space->stated().storey();
  const Mm rise = is_level ? 0 : kStoreyWeight * (box.low - place.spot.y);
  return static_cast<Mm>(std::sqrt(SquaredGap(target.body, place.spot.at) + Squared(rise)));
}

bool Names(const std::string& object, const std::string& name) {
  const std::string key = NameKey(name);
  return key == object || HasName(PossibleSingulars(object), key);
}

bool IsNamed(const std::string& object, const PlaySpace& space) {
  return object == "room" || Names(object, space.stated().id()) ||
         Names(object, space.stated().place());
}

class MarkerSetter {
 public:
  MarkerSetter(const v1::MarkRequest& request, const std::deque<PlaySpace>& spaces, v1::Play& play)
      : request_(request), spaces_(spaces), play_(play), sight_(spaces) {
    double area = 0;
    for (const PlaySpace& space : spaces) area += static_cast<double>(space.room().bounds().area());
    const Mm pitch = std::max(kFinestPitch, static_cast<Mm>(std::sqrt(area / kMostPlaces)));
    std::map<std::string_view, Target> things;
    for (const PlaySpace& space : spaces) {
      for (const Spot spot : space.Lattice(pitch)) floor_.push_back({spot, &space});
      for (const PlayThing& thing : space.things())
        things[thing.placed->id()] = {{}, &space, &thing};
    }
    for (const v1::Socket& socket : play.sockets()) {
      const Target& owner = things.at(socket.of());
      const Pose pose = PoseOf(socket.pose());
      sockets_.push_back({{pose.at, pose.y}, owner.space, owner.thing, &socket});
    }
  }

  void Set(const v1::WantedMarker& wanted) {
    std::vector<Rule> rules(wanted.rules().begin(), wanted.rules().end());
    within_.clear();
    for (const Rule& rule : rules) {
      for (const PlaySpace& space : spaces_) {
        if (rule.kind() == Rule::IN && IsNamed(NameKey(rule.object()), space))
          within_.insert(&space);
      }
    }
    std::vector<Candidate> places = CandidatesFor(rules);
    // "cover every 3 m" is beside what gives cover.
    const bool is_implied = rules.empty() && !Things(NameKey(wanted.name())).empty();
    if (is_implied) {
      rules.emplace_back().set_kind(Rule::NEAR);
      rules.back().set_object(wanted.name());
    }
    Random random(request_.seed(), wanted.name());
    for (Candidate& place : places) place.merit = kChance * random.Fraction();
    for (const Rule& rule : rules) Judge(rule, is_implied ? kBeside : kNear, places);
    std::ranges::stable_sort(places, std::greater(), [](const Candidate& place) {
      return std::pair(place.kept, place.merit);
    });
    for (const Candidate* place : Choose(wanted, places)) {
      v1::Marker& marker = Write(wanted.name(), *place);
      for (int i = 0; i < wanted.rules_size(); ++i) {
        if ((place->kept >> (rules.size() - 1 - i) & 1U) == 0) *marker.add_dropped() = rules[i];
      }
    }
  }

 private:
  std::vector<Candidate> CandidatesFor(const std::vector<Rule>& rules) const {
    std::vector<Candidate> places;
    for (const Rule& rule : rules) {
      if (rule.kind() != Rule::IN && rule.kind() != Rule::ON) continue;
      const std::string object = NameKey(rule.object());
      for (const Candidate& place : sockets_) {
        if (IsAt(rule, object, place) && !used_.contains(place.socket)) places.push_back(place);
      }
      if (!places.empty()) break;
    }
    places.insert(places.end(), floor_.begin(), floor_.end());
    return places;
  }

  static bool IsNamedThing(const std::string& object, const PlayThing& thing) {
    const v1::Placement& placed = *thing.placed;
    const auto is_tag = [&](const std::string& tag) { return Names(object, tag); };
    return Names(object, placed.category()) || NameKey(placed.id()) == object ||
           NameKey(placed.prop().name()) == object ||
           NameKey(placed.category()).ends_with(" " + object) ||
           std::ranges::any_of(placed.play().tags(), is_tag);
  }

  static bool IsAt(const Rule& rule, const std::string& object, const Candidate& place) {
    if (place.socket == nullptr) return false;
    const std::string& category = place.socket->category();
    return category != "use" && (category == "store") == (rule.kind() == Rule::IN) &&
           IsNamedThing(object, *place.of);
  }

  std::vector<Target> Things(const std::string& object) const {
    std::vector<Target> targets;
    for (const PlaySpace& space : spaces_) {
      for (const PlayThing& thing : space.things()) {
        if (IsNamedThing(object, thing)) targets.push_back({thing.body, &space, &thing});
      }
    }
    return targets;
  }

  static Target InSite(const PlaySpace& space, Body body) {
    body.pose.at = body.pose.at + space.origin().at;
    body.pose.y = space.origin().y;
    return {Body(body.pose, body.size), &space};
  }

  // The doors of the spaces that the marker is to be in, or else the ways in from outside.
  std::vector<Target> Doors() const {
    std::vector<Target> doors;
    const auto add = [&](const v1::Pose& pose, const PlaySpace* space) {
      doors.push_back({Body(PoseOf(pose), {}), space});
    };
    if (within_.empty() && request_.site().land().has_entrance()) {
      add(request_.site().land().entrance(), nullptr);
      return doors;
    }
    for (const v1::Connection& way : request_.site().connections()) {
      if (!within_.empty() || !HasName(way.between(), kOutside)) continue;
      const v1::Doorway& doorway = way.has_from() ? way.from() : way.to();
      for (const PlaySpace& space : spaces_) {
        if (space.stated().id() == doorway.location()) add(doorway.pose(), &space);
      }
    }
    if (!doors.empty()) return doors;
    for (const PlaySpace& space : spaces_) {
      if (!within_.empty() && !within_.contains(&space)) continue;
      for (const Opening& door : space.room().doors()) doors.push_back(InSite(space, door.body));
    }
    return doors;
  }

  std::vector<Target> TargetsOf(const std::string& object) const {
    if (Names(object, "door") || Names(object, "entrance")) return Doors();
    std::vector<Target> targets;
    for (const auto& [name, marker] : set_) {
      if (Names(object, name))
        targets.push_back({Body({marker.spot.at, marker.spot.y}, {}), marker.space});
    }
    if (!targets.empty()) return targets;
    for (const PlaySpace& space : spaces_) {
      for (const Opening& window : space.room().windows()) {
        if (Names(object, "window")) targets.push_back(InSite(space, window.body));
      }
      for (const Wall& wall : space.room().walls()) {
        const Body face(wall.Backing(wall.length / 2, 0, {}), {wall.length, 0, 0});
        if (Names(object, "wall") && !space.is_open()) targets.push_back(InSite(space, face));
      }
    }
    if (targets.empty()) targets = Things(object);
    if (!targets.empty()) return targets;
    for (const PlaySpace& space : spaces_) {
      const Rect floor = space.room().bounds();
      if (!IsNamed(object, space)) continue;
      targets.push_back(InSite(space, Body({floor.centre()}, {floor.width(), 0, floor.depth()})));
    }
    return targets;
  }

  // 0 if it is seen standing and crouching, 1 if only standing, and 2 if not at all.
  int Hiddenness(const Target& viewer, const Candidate& place) const {
    const Spot eye = viewer.Eye();
    if (place.socket != nullptr) {
      const Spot spot{place.spot.at, place.spot.y + kStepHeight};
      const bool is_shut_in = place.socket->category() == "store";
      return is_shut_in || !sight_.IsClear(eye, spot, {viewer.thing, place.of}) ? 2 : 0;
    }
    const Pose facing = Pose::At(place.spot.at, 0, YawToward(place.spot.at, eye.at));
    const auto is_seen_at = [&](Mm height) {
      return std::ranges::any_of(std::array{0, -kShoulder, kShoulder}, [&](Mm aside) {
        return sight_.IsClear(eye, {facing.ToRoom(Point{aside, 0}), place.spot.y + height},
                              {viewer.thing});
      });
    };
    return is_seen_at(kCrouching) ? 0 : is_seen_at(kEye) ? 1 : 2;
  }

  // The merit with which `place` keeps a rule about the targets in `near`, the nearest first.
  std::optional<double> Merit(Rule::Kind kind, std::span<const std::pair<Mm, const Target*>> near,
                              Mm nearness, const std::vector<Target>& doors,
                              Candidate& place) const {
    const auto [gap, nearest] = near.front();
    if (kind == Rule::IN_SIGHT_OF || kind == Rule::OUT_OF_SIGHT_OF) {
      int hiddenness = 2;
      for (const auto& each : near)
        hiddenness = std::min(hiddenness, Hiddenness(*each.second, place));
      // With nowhere to hide, it is at least behind something low.
      if (hiddenness == 0 && kind == Rule::OUT_OF_SIGHT_OF && place.socket == nullptr &&
          !sight_.IsClear(nearest->Eye(), {place.spot.at, place.spot.y + kCrouching / 2})) {
        place.merit += 1;
      }
      if ((hiddenness == 0) != (kind == Rule::IN_SIGHT_OF)) return std::nullopt;
      return hiddenness;
    }
    if (nearest->space != nullptr && nearest->space != place.space) return std::nullopt;
    if (gap > (kind == Rule::NEAR ? nearness : kBeside)) return std::nullopt;
    if (kind == Rule::BEHIND) {
      if (doors.empty()) return std::nullopt;
      const Point door = std::ranges::min(doors, {}, [&](const Target& each) {
                           return GapTo(each, place);
                         }).body.pose.at;
      const Point middle = nearest->body.pose.at;
      const double turn = std::abs(YawToward(door, middle) - YawToward(middle, place.spot.at));
      if (std::min(turn, 360 - turn) > 60) return std::nullopt;
    }
    if (place.of == nullptr) place.of = nearest->thing;
    return 1 - static_cast<double>(gap) / kNear;
  }

  void Judge(const Rule& rule, Mm nearness, std::vector<Candidate>& places) const {
    const std::string object = NameKey(rule.object());
    for (Candidate& place : places) place.kept <<= 1;
    if (rule.kind() == Rule::IN || rule.kind() == Rule::ON) {
      std::set<const PlaySpace*> named;
      for (const PlaySpace& space : spaces_) {
        if (IsNamed(object, space)) named.insert(&space);
      }
      for (Candidate& place : places) {
        const bool is_on_floor = object == "floor" && place.socket == nullptr;
        if (is_on_floor || named.contains(place.space) || IsAt(rule, object, place)) ++place.kept;
      }
      return;
    }
    const std::vector<Target> targets =
        rule.kind() == Rule::BEHIND ? Things(object) : TargetsOf(object);
    if (targets.empty()) return;
    const std::vector<Target> doors = Doors();
    std::vector<std::pair<Mm, const Target*>> near(targets.size());
    const std::span nearest(near.data(), std::min(near.size(), kMostTargets));
    std::vector<Mm> gaps;
    Mm farthest = 1;
    for (Candidate& place : places) {
      for (size_t i = 0; i < targets.size(); ++i) near[i] = {GapTo(targets[i], place), &targets[i]};
      std::ranges::partial_sort(near, near.begin() + std::ssize(nearest));
      gaps.push_back(near[0].first);
      if (within_.empty() || within_.contains(place.space))
        farthest = std::max(farthest, gaps.back());
      if (rule.kind() == Rule::FAR_FROM) continue;
      if (const std::optional<double> merit = Merit(rule.kind(), nearest, nearness, doors, place)) {
        ++place.kept;
        place.merit += *merit;
      }
    }
    for (size_t i = 0; rule.kind() == Rule::FAR_FROM && i < places.size(); ++i) {
      const double share = static_cast<double>(gaps[i]) / farthest;
      if (share >= kFarShare || gaps[i] >= Distance({}, Diagonal(places[i])) / 2) ++places[i].kept;
      places[i].merit += share;
    }
  }

  // In a site, no room's size says what is far.
  Point Diagonal(const Candidate& place) const {
    if (spaces_.size() > 1 && within_.empty()) return {ToMm(kFarthest), ToMm(kFarthest)};
    return {place.space->room().bounds().x1, place.space->room().bounds().z1};
  }

  static bool IsWithin(Mm distance, const Candidate& a, const Candidate& b) {
    return a.space->stated().storey() == b.space->stated().storey() &&
           Squared(a.spot.at.x - b.spot.at.x) + Squared(a.spot.at.z - b.spot.at.z) <
               Squared(distance);
  }

  // From `places`, which has the best first. Markers crowd together before they break a rule.
  std::vector<const Candidate*> Choose(const v1::WantedMarker& wanted,
                                       const std::vector<Candidate>& places) const {
    const bool fills = wanted.every() > 0 && wanted.count() == 0;
    const size_t count = fills ? kMaxMarkerCount : std::max(wanted.count(), 1);
    const Mm every = ToMm(wanted.every());
    std::vector<const Candidate*> chosen;
    for (auto first = places.begin(); first != places.end() && chosen.size() < count;) {
      const auto end = std::find_if(
          first, places.end(), [&](const Candidate& place) { return place.kept != first->kept; });
      for (const Mm spread : {kSpread, kSpread / 2, 0}) {
        for (auto place = first; place != end && chosen.size() < count; ++place) {
          const Mm least = place->socket == nullptr ? kApart : 0;
          const auto crowds = [&](const Candidate* other) {
            return other == &*place ||
                   IsWithin(std::max(every > 0 ? every : spread, least), *other, *place);
          };
          const auto meets = [&](const auto& other) {
            return other.second.socket == nullptr && IsWithin(least, other.second, *place);
          };
          if (std::ranges::none_of(chosen, crowds) && std::ranges::none_of(set_, meets))
            chosen.push_back(&*place);
        }
        if (every > 0) break;
      }
      first = fills && !chosen.empty() ? places.end() : end;
    }
    return chosen;
  }

  // On the floor it faces the nearest door.
  v1::Marker& Write(const std::string& name, const Candidate& place) {
    v1::Marker& marker = *play_.add_markers();
    marker.set_id(absl::StrCat(absl::StrReplaceAll(name, {{" ", "_"}}), "_", ++counts_[name]));
    marker.set_name(name);
    marker.set_space(place.space->stated().id());
    if (place.of != nullptr) marker.set_of(place.of->placed->id());
    if (place.socket != nullptr) {
      *marker.mutable_pose() = place.socket->pose();
      used_.insert(place.socket);
    } else {
      WriteSpot(place.spot, *marker.mutable_pose()->mutable_position());
      Mm nearest = INT32_MAX;
      for (const Opening& opening : place.space->room().doors()) {
        const Point door = opening.body.pose.at + place.space->origin().at;
        if (Distance(door, place.spot.at) >= nearest) continue;
        nearest = Distance(door, place.spot.at);
        marker.mutable_pose()->set_yaw(YawToward(place.spot.at, door));
      }
    }
    set_.emplace_back(name, place);
    return marker;
  }

  const v1::MarkRequest& request_;
  const std::deque<PlaySpace>& spaces_;
  v1::Play& play_;
  Sight sight_;
  std::vector<Candidate> floor_;
  std::vector<Candidate> sockets_;
  std::set<const PlaySpace*> within_;  // Those that the present marker is to be in, if any.
  std::set<const v1::Socket*> used_;
  std::vector<std::pair<std::string, Candidate>> set_;
  std::map<std::string, int> counts_;
};

}  // namespace

void AddMarkers(const v1::MarkRequest& request, const std::deque<PlaySpace>& spaces,
                v1::Play& play) {
  if (request.markers().empty()) return;
  MarkerSetter setter(request, spaces, play);
  for (const v1::WantedMarker& wanted : request.markers()) setter.Set(wanted);
}

}  // namespace diorama::placer
