// Lays out a site from the large to the small, as docs/outdoors.md tells.
#include "services/placer/outdoors/land.h"

#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/facts/landscape_lines.h"
#include "common/space/room_message.h"
#include "common/words.h"
#include "services/placer/outdoors/enclosure.h"
#include "services/placer/outdoors/lots.h"
#include "services/placer/outdoors/set_down.h"
#include "services/placer/outdoors/steps.h"

namespace diorama::placer::outdoors {
namespace {

using Element = v1::Landscape::Element;

constexpr int kMaxElements = 500;
constexpr int kMaxClauses = 60;
constexpr int kMaxCount = 5000;
constexpr double kMaxDensity = 200;
// A site that has no room for what it must hold grows by this, so many times.
constexpr double kGrowth = 1.22;
constexpr int kMostGrowths = 3;
constexpr char kBounds[] = "bounds";

absl::Status CheckElement(const std::string& field, const Element& element) {
  RETURN_IF_ERROR(CheckRange(field + ".count", element.count(), 0, kMaxCount));
  RETURN_IF_ERROR(CheckRange(field + ".density", element.density(), 0, kMaxDensity));
  RETURN_IF_ERROR(CheckCount(field + ".clauses", element.clauses_size(), kMaxClauses));
  RETURN_IF_ERROR(CheckCount(field + ".parts", element.parts_size(), kMaxClauses));
  for (const double side :
       {element.size().width(), element.size().height(), element.size().depth()})
    RETURN_IF_ERROR(CheckRange(field + ".size", side, 0, facts::kMaxSiteSide, "m"));
  for (const v1::Landscape::Clause& clause : element.clauses()) {
    for (const double number : clause.numbers())
      RETURN_IF_ERROR(CheckRange(field + ".clauses", number, 0, facts::kMaxSiteSide));
  }
  for (const v1::Marking& marking : element.markings()) {
    RETURN_IF_ERROR(
        CheckRange("the number of corners of " + field, marking.line_size(), 2, kMaxCorners));
    for (const v1::Corner& corner : marking.line())
      RETURN_IF_ERROR(
          CheckRange(field + ".markings", std::abs(corner.x()) + std::abs(corner.z()), 0, 1));
  }
  return absl::OkStatus();
}

absl::Status CheckRequest(const v1::LandRequest& request) {
  const v1::Landscape& landscape = request.brief().landscape();
  RETURN_IF_ERROR(
      CheckRange("the number of the brief's spaces", request.brief().spaces_size(), 1, 1));
  RETURN_IF_ERROR(CheckRange("landscape.width", landscape.width(), facts::kMinSiteSide,
                             facts::kMaxSiteSide, "m"));
  RETURN_IF_ERROR(CheckRange("landscape.depth", landscape.depth(), facts::kMinSiteSide,
                             facts::kMaxSiteSide, "m"));
  RETURN_IF_ERROR(CheckCount("landscape.elements", landscape.elements_size(), kMaxElements));
  RETURN_IF_ERROR(CheckCount("lots", request.brief().lots_size(), kMostLots));
  for (int i = 0; i < landscape.elements_size(); ++i)
    RETURN_IF_ERROR(
        CheckElement(absl::StrCat("landscape.elements[", i, "]"), landscape.elements(i)));
  const auto check_size = [](const std::string& name, const v1::Size& size) {
    return CheckRange("the size of " + Quoted(name),
                      std::abs(size.width()) + std::abs(size.height()) + std::abs(size.depth()), 0,
                      kFarthest, "m");
  };
  for (const v1::Kind& kind : request.spaces(0).kinds()) {
    RETURN_IF_ERROR(check_size(kind.thing().name(), kind.thing().size()));
    for (const v1::Model& model : kind.models())
      RETURN_IF_ERROR(check_size(kind.thing().name(), model.size()));
  }
  const v1::Room& floor =
      request.plan().empty() ? v1::Room::default_instance() : request.plan(0).details().room();
  const double width = std::max(landscape.width(), floor.width());
  const double depth = std::max(landscape.depth(), floor.depth());
  for (const v1::Object& object : request.spaces(0).objects()) {
    RETURN_IF_ERROR(check_size(object.id(), object.size()));
    if (!object.has_pinned()) continue;
    const v1::Position& at = object.pinned().position();
    RETURN_IF_ERROR(CheckRange("the pinned x of " + Quoted(object.id()), at.x(), 0, width, "m"));
    RETURN_IF_ERROR(CheckRange("the pinned z of " + Quoted(object.id()), at.z(), 0, depth, "m"));
    RETURN_IF_ERROR(
        CheckRange("the pinned yaw of " + Quoted(object.id()), object.pinned().yaw(), -3600, 3600));
  }
  return absl::OkStatus();
}

// What stands in the middle, at the far end or at a stated point has its place before the ways do.
bool IsOnTheAxis(const Wish& wish) {
  if (!wish.Has("at") || wish.Relation() != nullptr || wish->count() > 1 || wish->density() > 0 ||
      wish.Has("in rows") || wish.Has("embedded"))
    return false;
  const std::string at = wish.Object("at");
  return at == "centre" || at == "far end" || at == "top" || at.empty();
}

bool IsRoundTheSite(const Wish& wish) {
  return wish->role() == "fence" && wish.Relation() == nullptr;
}

// A story's location gives up what keeps a walker from an exit, or a prop from its place.
enum class Plainness { kAsDrawn, kLevel, kBare };

bool IsGivenUp(const Wish& wish, Plainness plainness) {
  const std::string& role = wish->role();
  if (plainness == Plainness::kLevel)
    return role == "relief" || (role == "water" && SpansTheSite(wish));
  return plainness == Plainness::kBare && !IsRoundTheSite(wish) &&
         !HasName(facts::Words<4>{"ground", "steep", "patch", "grow"}, role);
}

class Surveyor {
 public:
  Surveyor(const v1::LandRequest& request, const std::vector<Design>& designs, Vec size)
      : brief_(request.brief()),
        open_(request.spaces(0)),
        designs_(designs),
        works_(size, open_.seed(), brief_.spaces(0).id()),
        things_(open_, brief_.landscape(), works_) {
    for (int i = 0; i < brief_.landscape().elements_size(); ++i)
      waiting_.emplace_back(brief_.landscape().elements(i), i);
    for (const Wish& wish : waiting_) {
      if (wish->role() == "mark" && wish.Relation() != nullptr)
        marked_.insert(wish.Relation()->object());
    }
  }

  // Whether something that it must hold found no room.
  bool is_cramped() const { return is_cramped_; }

  // Makes it a story's location. `enclosure` must outlive it.
  void Enclose(const Enclosure& enclosure, Plainness plainness) {
    enclosure_ = &enclosure;
    works_.is_enclosed = true;
    works_.exits = enclosure.Exits();
    std::erase_if(waiting_, [&](const Wish& wish) {
      return IsGivenUp(wish, plainness) || (wish->role() == "water" && enclosure.must_be_dry());
    });
  }

  // Once it is finished.
  bool reaches_exits() const { return ReachesExits(works_); }

  void ShapeTheLand() {
    WriteOpenSpace();
    Take({"ground", "steep", "horizon", "relief"});
    if (enclosure_ != nullptr) enclosure_->MeetTheFloors(works_.ground);
    Take({"water"}, SpansTheSite);
    if (enclosure_ != nullptr) CloseOff();
    for (const v1::Zone& zone : open_.room().keep_clear()) KeepClear(zone);
    things_.PutPinned();
    const size_t before = works_.regions.size();
    Take({"plot", "build", "water", "put"}, [](const Wish& wish) {
      return IsOnTheAxis(wish) || (wish.Is("lake") && wish.Relation() == nullptr);
    });
    if (works_.regions.size() > before) works_.focus = &works_.regions[before];
    // What is in or round those comes before the ways too, which then lead to it or bridge it.
    Take({"plot", "build", "water"}, [&](const Wish& wish) {
      return wish.Is("moat") ||
             (wish.Has("at") && (wish.Has("in") || wish.Has("on")) && IsReady(wish));
    });
    Take({"way"}, [&](const Wish& wish) {
      return wish.Is("street") && wish.Has("across") && IsReady(wish);
    });
    Take({"way"}, [&](const Wish& wish) { return IsReady(wish); });
    ChooseEntrance(works_);
    Take({"plot", "build", "water", "way"});
    if (const std::optional<Vec> size = things_.DescribedPlot(); size && furnished_ == nullptr)
      AddDescribedPlot(*size);
  }

  absl::StatusOr<v1::LandReply> Finish(const Furnisher& furnish) {
    if (furnished_ != nullptr)
      RETURN_IF_ERROR(things_.Furnish(*furnished_, !is_described_only_, furnish));
    Take({"put"}, [&](const Wish& wish) { return wish.Has("linked") && IsReady(wish); });
    for (const Exit& exit : works_.exits) {
      works_.regions.push_back({.type = Region::kThing,
                                .area = {exit.at, {}},
                                .door = exit.at,
                                .door_front = exit.inward,
                                .wants_path = true});
    }
    JoinRegions(works_);
    const bool has_made_things = std::ranges::any_of(
        open_.kinds(), [](const v1::Kind& kind) { return !kind.thing().traits().wild(); });
    if (enclosure_ == nullptr && (has_made_things || !site_.lots().empty()))
      JoinTheLargestPart(works_);
    Take({"fence", "patch", "mark"}, [&](const Wish& wish) { return IsReady(wish); });
    things_.PutProps();
    // Nothing that is scattered may break a ring.
    Take({"put"}, [&](const Wish& wish) { return wish.Has("closed") && IsReady(wish); });
    Take({"put"});
    things_.PutTheRest();
    Take({"fence", "patch", "mark"});
    std::erase_if(waiting_, [](const Wish& wish) { return wish->role() != "grow"; });
    things_.Grow(waiting_);

    const HeightField field = works_.ground.Field();
    v1::HeightGrid& heights = *works_.land.mutable_heights();
    heights.set_cell(field.cell);
    heights.set_columns(field.columns);
    heights.set_rows(field.rows);
    heights.mutable_centimetres()->Add(field.centimetres.begin(), field.centimetres.end());
    v1::Pose& entrance = *works_.land.mutable_entrance();
    WriteVec(works_.entrance, *entrance.mutable_position());
    entrance.mutable_position()->set_y(InMillimetres(works_.ground.NodeAt(works_.entrance).top()));
    entrance.set_yaw(180);
    v1::LandReply reply;
    *reply.add_layouts() = std::move(things_).Finish(field);
    *site_.mutable_land() = std::move(works_.land);
    *reply.mutable_site() = std::move(site_);
    return reply;
  }

 private:
  void WriteOpenSpace() {
    const Vec size = works_.ground.size();
    site_.mutable_ground()->set_width(size.x);
    site_.mutable_ground()->set_depth(size.z);
    site_.mutable_ground()->set_tile(0.2);
    v1::Space& space = *site_.add_spaces();
    space.set_id(works_.space);
    space.set_place(open_.place().name());
    WriteClosed(works_.Facing("").Outline(), *space.mutable_outline());
    v1::Space::Details& details = *space.mutable_details();
    details.set_open(true);
    details.set_prompt(brief_.prompt());
    details.set_seed(open_.seed());
    *details.mutable_place() = open_.place();
    details.mutable_place()->set_area(size.x * size.z);
    details.mutable_bounds()->set_width(size.x);
    details.mutable_bounds()->set_depth(size.z);
    v1::Connection& way_in = *site_.add_connections();
    way_in.add_between(kOutside);
    way_in.add_between(works_.space);
    way_in.set_kind(v1::Connection::ADJOINING);
    works_.land.mutable_cover()->set_material("grass");
    works_.land.mutable_steep()->set_material("rock");
  }

  bool IsRuined() const { return open_.place().direction().condition() == "abandoned"; }

  // The site's own fence becomes the border, or else the last that is called its bounds.
  void CloseOff() {
    Element hedge;
    hedge.set_kind("hedge");
    Wish border(hedge, kMaxElements);
    for (const Wish& wish : waiting_) {
      const bool is_own = border.index() < kMaxElements && border->name() != kBounds;
      if (IsRoundTheSite(wish) && !wish.Has("at") && !(is_own && wish->name() == kBounds))
        border = wish;
    }
    std::erase_if(waiting_, IsRoundTheSite);
    enclosure_->AddNeighbours(works_);
    AddBorder(
        border, IsRuined(), enclosure_->ThickestBorder(),
        [&](double inset) { return enclosure_->Border(inset); }, works_);
    enclosure_->OpenExits(works_);
  }

  void KeepClear(const v1::Zone& zone) {
    Course outline;
    for (const v1::Corner& corner : zone.outline()) {
      if (std::abs(corner.x()) + std::abs(corner.z()) < 2 * kFarthest)
        outline.push_back({corner.x(), corner.z()});
    }
    if (outline.size() < 3) return;
    outline.push_back(outline.front());
    for (const Ground::Near& near : works_.ground.Survey(outline, kCell, true))
      works_.ground[near.node].uses |= kKept | kWay;
  }

  // Whether all that it is placed by has its place.
  bool IsReady(const Wish& wish) const {
    return std::ranges::all_of(wish->clauses(), [&](const v1::Landscape::Clause& clause) {
      const bool refers =
          &clause == wish.Relation() || clause.word() == "in" || clause.word() == "to";
      return !refers || !works_.Find(clause.object()).empty();
    });
  }

  // Does the waiting elements of those roles in their order, but each after what it is placed by.
  void Take(std::initializer_list<absl::string_view> roles,
            const std::function<bool(const Wish&)>& is_due = {}) {
    const auto is_taken = [&](const Wish& wish) {
      return HasName(roles, wish->role()) && (!is_due || is_due(wish));
    };
    for (;;) {
      auto next = std::ranges::find_if(
          waiting_, [&](const Wish& wish) { return is_taken(wish) && IsReady(wish); });
      if (next == waiting_.end()) next = std::ranges::find_if(waiting_, is_taken);
      if (next == waiting_.end()) return;
      const Wish wish = *next;
      waiting_.erase(next);
      Do(wish);
    }
  }

  void Do(const Wish& wish) {
    const std::string& role = wish->role();
    v1::Land& land = works_.land;
    int placed = kMaxCount;
    if (role == "ground") *land.mutable_cover() = wish->finish();
    if (role == "steep") *land.mutable_steep() = wish->finish();
    if (role == "horizon") {
      land.set_horizon(static_cast<v1::Land::Horizon>(
          (std::ranges::find(facts::kHorizons, wish->kind()) - facts::kHorizons.begin()) %
          std::ssize(facts::kHorizons)));
    }
    if (role == "relief") ShapeRelief(wish, works_);
    if (role == "water") placed = AddWater(wish, works_);
    if (role == "way") AddWays(wish, works_);
    if (role == "plot")
      placed =
          AddPlots(wish, marked_.contains(wish->kind()) || marked_.contains(wish->name()), works_);
    if (role == "plot" && placed > 0 && wish.Has("furnished")) furnished_ = &works_.regions.back();
    if (role == "build") placed = AddLots(wish, designs_, works_, site_);
    if (role == "fence") AddFences(wish, IsRuined(), works_);
    if (role == "patch") AddPatches(wish, works_);
    if (role == "mark") AddMarkings(wish, works_);
    if (role == "put") things_.Put(wish, IsReady(wish));
    const int wanted =
        wish->asked() && !(role == "water" && SpansTheSite(wish)) ? std::max(wish->count(), 1) : 1;
    if (placed >= wanted) return;
    is_cramped_ = is_cramped_ || wish->asked() || (IsReady(wish) && role != "water");
    if (wish->asked()) {
      site_.add_notes(absl::StrCat("there is room for ", placed, " of the ", wanted, " ",
                                   Quoted(wish->name().empty() ? wish->kind() : wish->name()),
                                   " that you asked for; try another seed or a larger size"));
    }
  }

  void AddDescribedPlot(Vec size) {
    Element plot;
    plot.set_role("plot");
    plot.set_name("ground for what is described");
    plot.set_asked(true);
    plot.mutable_size()->set_width(size.x);
    plot.mutable_size()->set_depth(size.z);
    plot.add_clauses()->set_word("furnished");
    v1::Landscape::Clause& at = *plot.add_clauses();
    at.set_word("at");
    at.set_object("centre");
    is_described_only_ = true;
    Do({plot, kMaxElements});
  }

  const v1::Brief& brief_;
  const v1::PlaceRequest& open_;
  const std::vector<Design>& designs_;
  Works works_;
  Things things_;
  v1::Site site_;
  std::vector<Wish> waiting_;
  std::set<std::string> marked_;
  const Enclosure* enclosure_ = nullptr;
  const Region* furnished_ = nullptr;
  bool is_described_only_ = false;
  bool is_cramped_ = false;
};

// At least what its largest building needs, with ground before and beside it.
Vec FirstSize(const v1::Landscape& landscape, const std::vector<Design>& designs) {
  Vec size = {landscape.width(), landscape.depth()};
  double entered = 0;
  for (const Design& design : designs) {
    if (design.wanted->entered()) entered += design.size().x * design.size().z;
    if (!landscape.exact())
      size = {std::max(size.x, design.size().x + 14), std::max(size.z, design.size().z + 17)};
  }
  // A building with rooms is larger than the shell that a site's size is meant for.
  constexpr double kGroundPerFloor = 4.5;
  return landscape.exact()
             ? size
             : size * std::max(1.0, std::sqrt(kGroundPerFloor * entered / (size.x * size.z)));
}

// The least plain layout that does as well by the story as any.
absl::StatusOr<v1::LandReply> LayOutLocation(const v1::LandRequest& request,
                                             const Enclosure& enclosure,
                                             const std::vector<Design>& designs,
                                             const Furnisher& furnish) {
  v1::LandReply best;
  std::pair<bool, int64_t> least(true, INT64_MAX);  // An exit is cut off, and props are left out.
  for (const Plainness plainness : {Plainness::kAsDrawn, Plainness::kLevel, Plainness::kBare}) {
    Surveyor surveyor(request, designs, enclosure.size());
    surveyor.Enclose(enclosure, plainness);
    surveyor.ShapeTheLand();
    ASSIGN_OR_RETURN(v1::LandReply reply, surveyor.Finish(furnish));
    const std::pair<bool, int64_t> faults(
        !surveyor.reaches_exits(),
        std::ranges::count_if(reply.layouts(0).unplaced(), &v1::Unplaced::has_prop));
    if (faults < least) best = std::move(reply);
    least = std::min(least, faults);
    if (!least.first && least.second == 0) break;
  }
  return best;
}

}  // namespace

absl::StatusOr<v1::LandReply> LayOutLand(const v1::LandRequest& request, const Furnisher& furnish,
                                         int threads, const std::stop_token& stop) {
  RETURN_IF_ERROR(CheckRange("the number of open spaces", request.spaces_size(), 1, 1));
  std::optional<Enclosure> enclosure;
  if (!request.plan().empty()) {
    ASSIGN_OR_RETURN(enclosure, Enclosure::Read(request));
  }
  if (request.has_site()) {
    v1::LandReply reply;
    ASSIGN_OR_RETURN(*reply.add_layouts(), SetDown(request.site(), request.spaces(0), enclosure));
    return reply;
  }
  RETURN_IF_ERROR(CheckRequest(request));
  const v1::Landscape& landscape = request.brief().landscape();
  ASSIGN_OR_RETURN(const std::vector<Design> designs, DesignLots(request.brief(), threads));
  if (enclosure) return LayOutLocation(request, *enclosure, designs, furnish);
  Vec size = FirstSize(landscape, designs);
  for (int growths = 0;; ++growths, size = size * kGrowth) {
    size = {std::ceil(std::min(size.x, facts::kMaxSiteSide)),
            std::ceil(std::min(size.z, facts::kMaxSiteSide))};
    Surveyor surveyor(request, designs, size);
    surveyor.ShapeTheLand();
    if (stop.stop_requested()) return absl::CancelledError("the request was cancelled");
    if (!surveyor.is_cramped() || landscape.exact() || growths == kMostGrowths)
      return surveyor.Finish(furnish);
  }
}

}  // namespace diorama::placer::outdoors
