#include "services/placer/outdoors/set_down.h"

#include <set>

#include "common/space/room_message.h"
#include "common/utf8.h"
#include "services/placer/outdoors/land_reader.h"
#include "services/placer/outdoors/standing.h"

namespace diorama::placer::outdoors {
namespace {

constexpr double kNear = 3;  // Metres that a loose thing may go.
constexpr int kTries = 12;
constexpr int kAnExit = -1;  // In place of a thing's index.

class Mover {
 public:
  Mover(const v1::Site& site, const v1::PlaceRequest& request, Works& works)
      : request_(request),
        works_(works),
        field_(HeightFieldOf(site.land().heights())),
        random_(request.seed(), "set down") {
    for (const v1::Placement& placement : site.placements()) {
      indices_[placement.id()] = static_cast<int>(things_.size());
      Add(placement);
    }
    for (size_t i = 0; i < things_.size(); ++i) {
      const auto host = indices_.find(placements_[i].support());
      if (host != indices_.end()) things_[i].host = host->second;
      if (host != indices_.end()) loads_[host->second].push_back(static_cast<int>(i));
      Stand(static_cast<int>(i));
    }
  }

  absl::StatusOr<v1::Layout> Run() && {
    const std::set<int> cut_off = CutOff();
    for (const v1::Object& object : request_.objects()) {
      const auto found = indices_.find(object.id());
      if (found != indices_.end() && !object.has_pinned()) {
        Shuffle(found->second);
        continue;
      }
      const int index = found != indices_.end() ? found->second : AddNew(object);
      RETURN_IF_ERROR(object.has_pinned() ? Pin(index, object.pinned()) : FindPlace(index));
    }
    for (const int index : CutOff()) {
      if (cut_off.contains(index)) continue;
      return Invalid("a walker could no longer get to ",
                     index == kAnExit ? "an exit" : Quoted(things_[index].id),
                     "; choose another place");
    }
    v1::Layout layout;
    for (size_t i = 0; i < things_.size(); ++i) {
      if (things_[i].left_out.empty()) *layout.add_placements() = std::move(placements_[i]);
    }
    return layout;
  }

 private:
  void Add(const v1::Placement& placement) {
    const auto kind = std::ranges::find(
        request_.kinds(), placement.category(),
        [](const v1::Kind& it) -> const std::string& { return it.thing().name(); });
    const v1::Kind& known = kind == request_.kinds().end() ? v1::Kind::default_instance() : *kind;
    const auto model = std::ranges::find(known.models(), placement.model(), &v1::Model::hash);
    const v1::Traits& traits = known.thing().traits();
    Standing& one = things_.emplace_back(
        Standing{.thing = &known.thing(),
                 .model = model == known.models().end() ? nullptr : &*model,
                 .id = placement.id(),
                 .area = {{placement.position().x(), placement.position().z()},
                          {std::max(placement.size().width(), 0.01),
                           std::max(placement.size().depth(), 0.01)},
                          Heading(placement.yaw() * kFullTurn / 360)},
                 .height = placement.size().height(),
                 .wild = (placement.wild() && !traits.floats()) || placement.soft(),
                 .soft = placement.soft(),
                 .floats = traits.floats(),
                 .distant = placement.wild()});
    if (one.model != nullptr && one.model->size().height() > 0)
      one.scale = one.height / one.model->size().height();
    placements_.push_back(placement);
    obstacles_.push_back(-1);
  }

  int AddNew(const v1::Object& object) {
    v1::Placement placement;
    placement.set_id(object.id());
    placement.set_category(object.category());
    placement.set_model(object.model());
    placement.set_has_front(object.traits().has_front());
    *placement.mutable_size() = object.size();
    if (object.traits().soft()) placement.set_soft(true);
    if (object.traits().wild() && !object.traits().soft()) placement.set_wild(true);
    Add(placement);
    return static_cast<int>(things_.size()) - 1;
  }

  void Stand(int index) {
    const Standing& one = things_[index];
    if (one.host < 0 && !one.soft) obstacles_[index] = works_.obstacles.Add(ObstacleOf(one));
  }

  void Lift(int index) {
    if (obstacles_[index] >= 0) works_.obstacles.Remove(std::exchange(obstacles_[index], -1));
  }

  // The made things that are out of a walker's reach. The ways to the others are kept from then on.
  std::set<int> CutOff() {
    const Ground bare = works_.ground;
    std::deque<Standing> things = things_;
    for (Standing& one : things) {
      if (!one.left_out.empty()) one.distant = true;
      if (one.left_out.empty() && one.host < 0) Block(one, works_.ground);
    }
    KeepInReach(things, works_);
    std::set<int> lost;
    if (!works_.exits.empty() && !ReachesExits(works_)) lost.insert(kAnExit);
    for (size_t i = 0; i < things.size(); ++i) {
      if (things[i].left_out != things_[i].left_out) lost.insert(static_cast<int>(i));
    }
    routes_.assign(bare.count(), false);
    for (int i = 0; i < bare.count(); ++i) routes_[i] = works_.ground[i].Is(kKept);
    works_.ground = bare;
    return lost;
  }

  void Write(int index, const Footprint& to, double y, const std::string& support, int depth = 0) {
    const Footprint from = std::exchange(things_[index].area, to);
    v1::Placement& placement = placements_[index];
    const double rise = y - placement.position().y();
    WriteVec(to.at, *placement.mutable_position());
    placement.mutable_position()->set_y(InMillimetres(y));
    placement.set_yaw(YawOf(to.front));
    placement.set_support(support);
    constexpr int kHighestStack = 16;
    for (const int load : depth < kHighestStack ? loads_[index] : std::vector<int>()) {
      if (things_[load].host != index) continue;
      const Footprint& area = things_[load].area;
      const Footprint carried = {to.ToSite(from.ToLocal(area.at)), area.size,
                                 TurnedBy(area.front, YawOf(to.front) - YawOf(from.front))};
      Write(load, carried, placements_[load].position().y() + rise, placement.id(), depth + 1);
    }
  }

  // On the highest surface that holds it, if there is one.
  bool RestOnAThing(int index, const Footprint& area) {
    std::pair<double, int> best(-INFINITY, -1);
    for (int host = 0; host < std::ssize(things_); ++host) {
      const Standing& under = things_[host];
      if (host == index || under.host >= 0 || under.model == nullptr || !under.left_out.empty() ||
          under.area.Gap(area.at) > 0)
        continue;
      for (const v1::Surface& top : under.model->surfaces()) {
        const Footprint surface = {under.area.ToSite(Vec{top.x(), top.z()} * under.scale),
                                   Vec{top.width(), top.depth()} * under.scale, under.area.front};
        const bool holds =
            top.height() > 0 && (top.headroom() == 0 || top.headroom() >= things_[index].height) &&
            std::ranges::all_of(area.Outline(),
                                [&](Vec corner) { return surface.Gap(corner) <= 0.01; });
        const bool is_taken = std::ranges::any_of(loads_[host], [&](int load) {
          return load != index && things_[load].host == host && Overlap(area, things_[load].area);
        });
        if (holds && !is_taken)
          best =
              std::max(best, {placements_[host].position().y() + top.height() * under.scale, host});
      }
    }
    if (best.second < 0) return false;
    things_[index].host = best.second;
    if (std::ranges::count(loads_[best.second], index) == 0) loads_[best.second].push_back(index);
    Write(index, area, best.first, things_[best.second].id);
    return true;
  }

  bool RestOnTheGround(int index, const Footprint& area, const Spot& spot) {
    Standing one = things_[index];
    one.area = area;
    one.host = -1;
    const std::optional<Rest> rest =
        Fits(one, spot, works_) ? RestOf(one, field_, works_.ground) : std::nullopt;
    if (!rest) return false;
    things_[index].host = -1;
    Write(index, area, rest->y, rest->support);
    Stand(index);
    return true;
  }

  absl::Status Pin(int index, const v1::Pose& pose) {
    Standing one = things_[index];
    one.area.at = {pose.position().x(), pose.position().z()};
    one.area.front = Heading(pose.yaw() * kFullTurn / 360);
    if (!works_.ground.Holds(one.area.at)) {
      return Invalid("the position is outside the site; x is 0 to ", works_.ground.size().x,
                     " and z is 0 to ", works_.ground.size().z);
    }
    Lift(index);
    if (RestOnAThing(index, one.area)) return absl::OkStatus();
    for (int other = 0; other < std::ssize(things_); ++other) {
      Standing& there = things_[other];
      if (other == index || there.host >= 0 || !there.left_out.empty() || one.soft) continue;
      if (!Clashes(there, ObstacleOf(one))) continue;
      const auto is_it = [&](const v1::Relation& it) { return it.subject() == there.id; };
      if (!there.wild || std::ranges::any_of(request_.relations(), is_it)) {
        return Invalid(Quoted(one.id), " would run into ", Quoted(there.id),
                       "; move or remove that first");
      }
      there.left_out = "it gave way";
      Lift(other);
    }
    const Node& node = works_.ground.NodeAt(one.area.at);
    if (RestOnTheGround(index, one.area, {.plot = node.plot, .on_way = true, .is_pinned = true}))
      return absl::OkStatus();
    const char* why = one.floats && !node.Is(kWater) ? "it floats, and there is no water there"
                      : node.Is(kWater) && !node.Is(kDeck) && !one.floats ? "that is in the water"
                      : node.Is(kBuilt)
                          ? "a building stands there"
                          : "the ground is uneven there, or a fence, a door or an edge is too near";
    return Invalid(Quoted(one.id), " cannot stand there, as ", why, "; choose another place");
  }

  bool IsOffTheRoutes(const Footprint& area) const {
    return works_.ground.All(area, 0.4, [&](int node, double) { return !routes_[node]; });
  }

  void Shuffle(int index) {
    const Footprint from = things_[index].area;
    if (things_[index].host >= 0) return;
    Lift(index);
    for (int i = 0; i < kTries; ++i) {
      Footprint area = from;
      const Vec out = Heading(random_.Uniform(0, kFullTurn));
      area.at = from.at + out * random_.Uniform(0.5, kNear);
      area.front = Heading(random_.Uniform(0, kFullTurn));
      const int plot = works_.ground.NodeAt(from.at).plot;
      Standing moved = things_[index];
      moved.area = area;
      if (works_.ground.NodeAt(area.at).plot == plot &&
          (moved.soft || IsOffTheRoutes(moved.Stand())) &&
          RestOnTheGround(index, area, {.plot = plot}))
        return;
    }
    Stand(index);
  }

  // On a thing if it never stands on the ground, and else beside a way, or anywhere.
  absl::Status FindPlace(int index) {
    const Vec size = things_[index].area.size;
    for (int host = 0; things_[index].thing->traits().raised() && host < index; ++host) {
      const Footprint under = things_[host].area;
      for (int i = 0; i < kTries && !things_[host].wild; ++i) {
        const double across = random_.Uniform(-0.4, 0.4);
        if (RestOnAThing(index, {under.ToSite({across * under.size.x,
                                               random_.Uniform(-0.4, 0.4) * under.size.z}),
                                 size, under.front}))
          return absl::OkStatus();
      }
    }
    const auto put = [&](const Spot& spot) {
      const Footprint area = {spot.at, size, spot.front};
      return (things_[index].floats || IsOffTheRoutes(area)) && RestOnTheGround(index, area, spot);
    };
    v1::Landscape::Element line;
    line.add_clauses()->set_word("along");
    line.mutable_clauses(0)->set_object("way");
    const Newcomer newcomer = {Newcomer::kMade, [&] { return size; }, put};
    if (Arrange({line, 0}, 1, newcomer, random_, works_) > 0) return absl::OkStatus();
    for (int i = 0; i < kTries; ++i) {
      if (Arrange({v1::Landscape::Element::default_instance(), 0}, 1, newcomer, random_, works_) >
          0)
        return absl::OkStatus();
    }
    return Invalid("there would be no room for ", Quoted(things_[index].id),
                   "; give it a position");
  }

  const v1::PlaceRequest& request_;
  Works& works_;
  const HeightField field_;
  Random random_;
  // These three have one for each thing.
  std::deque<Standing> things_;
  std::vector<v1::Placement> placements_;
  std::vector<int> obstacles_;
  std::map<std::string, int> indices_;
  std::map<int, std::vector<int>> loads_;
  std::vector<bool> routes_;  // For each node, whether a walker needs it.
};

}  // namespace

absl::StatusOr<v1::Layout> SetDown(const v1::Site& site, const v1::PlaceRequest& request,
                                   const std::optional<Enclosure>& enclosure) {
  RETURN_IF_ERROR(CheckCount("placements", site.placements_size(), kMostThings));
  for (const v1::Placement& placement : site.placements())
    RETURN_IF_ERROR(CheckBody(Quoted(placement.id()), placement));
  for (const v1::Object& object : request.objects()) {
    v1::Placement body;
    *body.mutable_size() = object.size();
    *body.mutable_position() = object.pinned().position();
    body.set_yaw(object.pinned().yaw());
    RETURN_IF_ERROR(CheckBody(Quoted(object.id()), body));
  }
  ASSIGN_OR_RETURN(const std::unique_ptr<Works> works, ReadLand(site, request.seed()));
  if (enclosure) {
    enclosure->AddNeighbours(*works);
    enclosure->OpenExits(*works);
  }
  return Mover(site, request, *works).Run();
}

}  // namespace diorama::placer::outdoors
