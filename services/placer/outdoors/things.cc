#include "services/placer/outdoors/things.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "common/facts/relation_words.h"
#include "common/request_source.h"
#include "common/words.h"

namespace diorama::placer::outdoors {
namespace {

using Element = v1::Landscape::Element;

// What a site may draw, in triangles of things: for each m², and however small it is.
constexpr double kTrianglesPerArea = 115;
constexpr double kLeastTriangles = 330'000;
constexpr double kEnclosedTriangles = 260;  // For each m² of a story's location.
// Metres. A tree or rock of a story's location is scaled down to these.
constexpr double kTallestEnclosed = 5.5;
constexpr double kWidestEnclosed = 4;
constexpr int kMostFollowers = 60;  // Of one kind, for one thing.
// Metres. Few things this tall grow on the near side, where they would hide the site.
constexpr double kTall = 3.5;

Element LineOf(const std::string& word, const std::string& object, double back = -1) {
  Element line;
  v1::Landscape::Clause& clause = *line.add_clauses();
  clause.set_word(word);
  clause.set_object(object);
  if (back >= 0) {
    line.add_clauses()->set_word("back");
    line.mutable_clauses(1)->add_numbers(back);
  }
  return line;
}

}  // namespace

Things::Things(const v1::PlaceRequest& request, const v1::Landscape& landscape, Works& works)
    : request_(request), works_(works) {
  for (const v1::Kind& kind : request.kinds()) stocks_[kind.thing().name()].kind = &kind;
  for (int i = 0; i < landscape.elements_size(); ++i) {
    const Element& line = landscape.elements(i);
    if (line.role() != "put" && line.role() != "grow") continue;
    for (Stock* stock : StocksOf({line, i}))
      stock->has_line |= line.role() == "put" || stock->thing().source() != kRequestSource;
  }
  for (const v1::Relation& relation : request.relations()) {
    if (relation.source() != kRequestSource || HasName(facts::kShellParts, relation.object()))
      continue;
    described_.insert({relation.subject(), relation.object()});
  }
  for (auto& [name, stock] : stocks_)
    stock.described = described_.contains(name) ? stock.thing().count() : 0;
  for (const v1::Object& object : request.objects()) {
    ids_.insert(object.id());
    Stock* stock = Find(object.category());
    if (stock == nullptr) continue;
    if (object.has_prop()) {
      // One that is not the story's would mislead the player.
      stock->has_line = true;
      continue;
    }
    if (object.has_pinned()) described_.erase(object.id());
    if (described_.contains(object.id()) && !described_.contains(object.category()))
      ++stock->described;
    if (!described_.contains(object.id()) && !described_.contains(object.category()))
      stock->objects.push_back(&object);
  }
}

Things::Stock* Things::Find(const std::string& name) {
  const auto found = stocks_.find(name);
  return found == stocks_.end() ? nullptr : &found->second;
}

Things::Stocks Things::StocksOf(const Wish& wish) {
  Stocks stocks = {Find(wish->kind())};
  for (const Element& part : wish->parts()) stocks.push_back(Find(part.kind()));
  std::erase(stocks, nullptr);
  return stocks;
}

std::string Things::NewId(Stock& stock) {
  const std::string stem =
      request_.id_prefix() + absl::StrReplaceAll(NameKey(stock.thing().name()), {{" ", "_"}});
  std::string id;
  do {
    id = absl::StrCat(stem, "_", ++stock.numbered);
  } while (ids_.contains(id));
  return id;
}

Standing Things::Make(Stock& stock, const Wish& wish, Random& random) const {
  const v1::Thing& thing = stock.thing();
  const v1::Traits& traits = thing.traits();
  const auto& models = stock.kind->models();
  const bool grows = wish->role() == "grow";
  Standing one = {.thing = &thing,
                  .object = stock.objects.empty() || grows ? nullptr : stock.objects.front(),
                  .wild = grows || traits.wild() || traits.soft(),
                  .soft = traits.soft(),
                  .floats = traits.floats(),
                  .distant = wish.Has("distant") || wish.Has("backdrop"),
                  .setting = wish.Has("embedded") ? Standing::kEmbedded
                             : wish.Has("closed") ? Standing::kInRing
                                                  : Standing::kFree,
                  .is_required = wish->asked(),
                  .group = wish.index()};
  if (!models.empty()) one.model = &models[traits.varied() ? random.Below(models.size()) : 0];
  const v1::Size& size = one.object != nullptr && one.object->has_size() ? one.object->size()
                         : one.model != nullptr                          ? one.model->size()
                                                                         : thing.size();
  const bool varies = one.wild && !traits.joins() && one.object == nullptr;
  const double spread = wish.Has("in rows") || wish.Has("every") ? 0.07 : 0.22;
  one.scale = random.Uniform(wish.Number("times", varies ? 1 - spread : 1),
                             wish.Number("times", varies ? 1 + spread : 1, 1));
  if (works_.is_enclosed && one.wild && one.object == nullptr) {
    one.scale *= std::min({1.0, kTallestEnclosed / size.height(),
                           kWidestEnclosed / std::max(size.width(), size.depth())});
  }
  one.area.size = Vec{std::max(size.width(), 0.01), std::max(size.depth(), 0.01)} * one.scale;
  one.height = size.height() * one.scale;
  return one;
}

void Things::Commit(Standing one, const Wish& wish, const Spot& spot) {
  Stock& stock = *Find(one.thing->name());
  if (one.object != nullptr) std::erase(stock.objects, one.object);
  if (one.id.empty()) one.id = one.object != nullptr ? one.object->id() : NewId(stock);
  if (wish->role() != "grow") ++stock.placed;
  if (one.model != nullptr) triangles_ += one.model->triangles();
  if (one.host < 0) Occupy(one, works_);
  Region* region = nullptr;
  if (!one.soft && wish->role() != "grow" && !one.is_prop()) {
    std::vector<std::string> names(one.thing->lineage().begin(), one.thing->lineage().end());
    names.push_back(one.thing->name());
    const Footprint stand = one.Stand();
    region = &works_.Add(
        {Region::kThing, stand, stand.Outline(), 0, 0, spot.plot, static_cast<int>(things_.size())},
        wish, names);
    region->wants_path = wish.Has("linked");
  }
  regions_.push_back(region);
  things_.push_back(std::move(one));
}

int Things::Set(const Wish& wish, const Stocks& stocks, int count, const Region* by,
                double thinned) {
  Random random(works_.RandomFor(wish).Next(), things_.size());
  const std::string& condition = request_.place().direction().condition();
  const bool is_wrecked = condition == "abandoned" || condition == "ransacked";
  const auto draw = [&] {
    return Make(*stocks[random.Below(static_cast<int>(stocks.size()))], wish, random);
  };
  Standing next = draw();
  const bool is_scattered =
      wish->role() == "grow" && (wish.Relation() == nullptr || wish->density() > 0);
  const auto put = [&](const Spot& spot) {
    Standing one = next;
    const v1::Traits& traits = one.thing->traits();
    // What is refused is often refused for its size, so a mixture draws again.
    if (is_scattered) next = draw();
    const double nearness = spot.at.z / works_.ground.size().z;
    if (is_scattered && one.height > kTall && wish.Relation() == nullptr &&
        !wish.Has("everywhere") && !works_.is_enclosed && works_.ground.size().z - spot.at.z < 14 &&
        nearness > 0.68 &&
        random.Chance(std::abs(spot.at.x / works_.ground.size().x - 0.5) < 0.36 ? 0.9 : 0.4)) {
      return true;
    }
    one.area.at = spot.at;
    one.area.front = spot.front;
    if (one.wild && !traits.joins() && !traits.has_front() && !wish.Has("facing") &&
        !wish.Has("turned") &&
        std::abs(one.area.size.x - one.area.size.z) < 0.25 * one.area.size.x) {
      one.area.front = Heading(random.Uniform(0, kFullTurn));
    } else if (!one.wild && one.setting == Standing::kFree &&
               (is_wrecked || condition == "messy" || traits.loose() || !spot.aligned)) {
      one.area.front =
          TurnedBy(one.area.front, random.Uniform(-1, 1) * (one.area.radius() > 1.5 ? 6 : 16));
    }
    const bool is_by_thing = spot.by != nullptr && spot.by->type == Region::kThing;
    if (is_by_thing) one.group = things_[spot.by->thing].group;
    if (by != nullptr && is_by_thing) one.owner = by->thing;
    if (std::ssize(things_) >= kMostThings || !Fits(one, spot, works_)) return false;
    one.broken = is_wrecked && !one.wild && one.area.radius() < 1.3 && one.height < 1.5 &&
                 random.Chance(0.25);
    Commit(std::move(one), wish, spot);
    if (is_by_thing && Dot(Unit(spot.by->area.at - spot.at), things_.back().area.front) > 0.75 &&
        traits.has_front()) {
      v1::Relation& kept = *layout_.add_kept();
      kept.set_subject(things_.back().id);
      kept.set_label(NameOf(facts::Label::kFaces));
      kept.set_object(things_[spot.by->thing].id);
      kept.set_source(things_.back().thing->source());
    }
    next = draw();
    return true;
  };
  const v1::Traits& traits = next.thing->traits();
  const Newcomer newcomer = {
      next.wild && (wish->role() == "grow" || count == 0) ? Newcomer::kWild : Newcomer::kMade,
      [&] {
        return wish.Has("in rows") && !wish.Has("every") ? next.area.size : next.Stand().size;
      },
      put,
      next.floats,
      traits.joins(),
      thinned};
  return Arrange(wish, count, newcomer, random, works_, by);
}

int Things::SetOn(Stock& stock, int host, int count, Random& random) {
  const Standing under = things_[host];
  if (under.model == nullptr && under.object == nullptr) return 0;
  const auto& surfaces =
      under.object != nullptr ? under.object->surfaces() : under.model->surfaces();
  std::vector<Standing> beside;
  for (size_t i = host + 1; i < things_.size(); ++i) {
    if (things_[i].host == host) beside.push_back(things_[i]);
  }
  const Wish plain(Element::default_instance(), 0);
  int placed = 0;
  for (int attempt = 0; attempt < 8 * count && placed < count && !surfaces.empty(); ++attempt) {
    Standing one = Make(stock, plain, random);
    const v1::Surface& top = surfaces[attempt % 2 == 0 ? 0 : random.Below(surfaces.size())];
    const Vec room = Vec{top.width(), top.depth()} * under.scale - one.area.size;
    if (top.height() <= 0 || room.x < 0 || room.z < 0 ||
        (top.headroom() > 0 && top.headroom() * under.scale < one.height))
      continue;
    const double across = random.Uniform(-0.5, 0.5);
    one.area.at = under.area.ToSite(Vec{top.x(), top.z()} * under.scale +
                                    Vec{room.x * across, room.z * random.Uniform(-0.5, 0.5)});
    one.area.front = under.area.front;
    one.host = one.owner = host;
    one.lift = top.height() * under.scale;
    one.wild = one.soft = one.floats = false;
    const bool is_blocked =
        std::ranges::any_of(
            beside,
            [&](const Standing& other) { return Overlap(one.area.Grown(0.01), other.area); }) ||
        works_.obstacles.Any(one.area, 0, [&](const Obstacle& other) {
          return Length(other.body.at - under.area.at) > 0 && Overlap(one.area, other.body);
        });
    if (is_blocked) continue;
    beside.push_back(one);
    Commit(std::move(one), plain, {});
    ++placed;
  }
  return placed;
}

// As the relations say that it stands to `object`, or else by it.
int Things::SetByRelation(Stock& stock, const std::string& object, int count, const Region* by) {
  const v1::Thing& thing = stock.thing();
  std::set<std::string> labels;
  for (const v1::Relation& relation : request_.relations()) {
    if (relation.subject() == thing.name() && relation.object() == object)
      labels.insert(relation.label());
  }
  const auto has = [&](facts::Label label) { return labels.contains(NameOf(label)); };
  Random random(works_.seed, things_.size());
  if (thing.traits().raised() || has(facts::Label::kOnTop)) {
    int placed = 0;
    for (const Region* host : by != nullptr ? std::vector{by} : works_.Find(object)) {
      if (host->thing >= 0 && placed < count)
        placed += SetOn(stock, host->thing, count - placed, random);
    }
    return placed;
  }
  if (has(facts::Label::kAbove) || has(facts::Label::kUnder)) return 0;
  const bool is_seat = thing.traits().tucks() || (has(facts::Label::kFaces) && count > 1);
  const Element line = is_seat                         ? LineOf("round", object, 0.12)
                       : has(facts::Label::kInFrontOf) ? LineOf("before", object)
                       : has(facts::Label::kBehind)
                           ? LineOf("behind", object)
                           : LineOf(has(facts::Label::kFaces) ? "by" : "beside", object);
  return Set({line, 0}, {&stock}, count, by);
}

int Things::SetAnywhere(Stock& stock, int count) {
  const v1::Thing& thing = stock.thing();
  const v1::Traits& traits = thing.traits();
  int placed = 0;
  for (const v1::Relation& relation : request_.relations()) {
    if (relation.subject() != thing.name() || placed == count ||
        relation.label() == NameOf(facts::Label::kFarFrom) ||
        relation.label() == NameOf(facts::Label::kNoRelation) ||
        Find(relation.object()) == nullptr) {
      continue;
    }
    placed += SetByRelation(stock, relation.object(), count - placed, nullptr);
  }
  const bool is_asked = thing.source() == kRequestSource || !stock.objects.empty();
  if (traits.raised() && !is_asked) return placed;
  std::vector<Element> lines;
  if (traits.floats()) lines = {LineOf("along", "pier"), LineOf("on", "water")};
  if (count == 1 && !traits.wild() && works_.focus == nullptr && thing.size().height() > 1.5 &&
      !traits.has_front())
    lines.push_back(LineOf("at", "centre"));
  if (!traits.wild() && !traits.floats() && thing.size().width() < 1.2 && !traits.has_front())
    lines.push_back(LineOf("by", "building"));
  if (!traits.wild() && !traits.floats()) lines.push_back(LineOf("along", "way"));
  lines.emplace_back();
  for (size_t i = 0; i < lines.size() && placed < count; ++i) {
    lines[i].set_asked(is_asked);
    placed += Set({lines[i], static_cast<int>(things_.size()) + 5000}, {&stock}, count - placed);
  }
  return placed;
}

void Things::SetFollowers() {
  for (; followed_ < things_.size(); ++followed_) {
    const Region* host = regions_[followed_];
    if (host == nullptr) continue;
    const v1::Thing& thing = *things_[followed_].thing;
    for (auto& [name, stock] : stocks_) {
      for (const v1::Amount& amount : stock.thing().amounts()) {
        if (amount.per() != thing.name() || name == thing.name() ||
            (stock.has_line && !stock.thing().traits().raised()))
          continue;
        if (things_[followed_].host < 0 || stock.thing().traits().raised())
          SetByRelation(stock, thing.name(), std::clamp(amount.count(), 1, kMostFollowers), host);
      }
    }
  }
}

void Things::LeaveOut(Stock& stock, int count) {
  for (int i = 0; i < count && layout_.unplaced_size() < 1000; ++i) {
    v1::Unplaced& unplaced = *layout_.add_unplaced();
    unplaced.set_id(stock.objects.empty() ? NewId(stock) : stock.objects.front()->id());
    if (!stock.objects.empty()) {
      if (stock.objects.front()->has_prop())
        *unplaced.mutable_prop() = stock.objects.front()->prop();
      stock.objects.pop_front();
    }
    unplaced.set_category(stock.thing().name());
    unplaced.set_reason(stock.thing().traits().floats() ? "there is no water for it"
                                                        : "there is no room for it");
  }
}

void Things::PutPinned() {
  const Wish plain(Element::default_instance(), 0);
  for (const v1::Object& object : request_.objects()) {
    Stock* stock = Find(object.category());
    if (!object.has_pinned() || stock == nullptr) continue;
    std::erase(stock->objects, &object);
    stock->objects.push_front(&object);
    Random random(works_.seed);
    Standing one = Make(*stock, plain, random);
    one.area.at = {object.pinned().position().x(), object.pinned().position().z()};
    one.area.front = Heading(object.pinned().yaw() * kFullTurn / 360);
    one.floats = works_.ground.NodeAt(one.area.at).Is(kWater);
    one.is_required = true;
    Commit(std::move(one), plain, {});
    if (regions_.back() != nullptr) works_.regions.back().wants_path = !things_.back().floats;
  }
}

int Things::Put(const Wish& wish, bool is_ready) {
  const Stocks stocks = StocksOf(wish);
  if (stocks.empty()) return 0;
  Stock& stock = *stocks.front();
  int count = wish->count();
  if (wish->asked() && stock.described > 0) {
    count -= stock.described;
    if (count <= 0) return 0;
  }
  const std::vector<const Region*> hosts = works_.Find(wish.Object("on"));
  int placed = 0;
  if (!hosts.empty() && hosts[0]->type == Region::kThing) {
    Random random = works_.RandomFor(wish);
    const int size = static_cast<int>(hosts.size());
    count = std::max(count, 1);
    for (int i = 0; i < size; ++i) {
      const int share = wish.Has("each") ? count : (count - placed + size - i - 1) / (size - i);
      for (int one = 0; one < share; ++one)
        placed += SetOn(*stocks[random.Below(static_cast<int>(stocks.size()))], hosts[i]->thing, 1,
                        random);
    }
  } else if (stock.thing().traits().floats() && wish.Relation() == nullptr) {
    for (const Region* water : works_.Find("water"))
      placed += placed == 0 ? Set(wish, stocks, count, water) : 0;
  } else {
    placed = Set(wish, stocks, count);
  }
  if (wish->asked() && placed < std::max(count, 1)) {
    const int left = std::max(count, 1) - placed;
    const int more = SetAnywhere(stock, left);
    LeaveOut(stock, left - more);
    stock.placed += left - more;
    placed += more;
  } else if (placed == 0 && !stock.thing().traits().wild() && is_ready && !wish.Has("full")) {
    LeaveOut(stock, 1);
  }
  return placed;
}

void Things::PutTheRest() {
  SetFollowers();
  // The large ones first, so that the small have something to stand on or by.
  Stocks rest;
  for (auto& [name, stock] : stocks_) rest.push_back(&stock);
  std::ranges::stable_sort(rest, std::greater(), [](const Stock* stock) {
    return stock->thing().size().width() * stock->thing().size().depth();
  });
  for (Stock* stock : rest) {
    const v1::Thing& thing = stock->thing();
    const bool is_own = std::ranges::any_of(
        thing.amounts(), [](const v1::Amount& amount) { return amount.per().empty(); });
    const bool is_asked = thing.source() == kRequestSource;
    const int usual = !stock->has_line && (is_own || is_asked)
                          ? std::min(thing.count(), 5000) - stock->placed
                          : 0;
    const int count = std::max(usual, static_cast<int>(stock->objects.size()));
    if (count <= 0) continue;
    const int left = count - SetAnywhere(*stock, count);
    if (is_asked || !thing.traits().raised()) LeaveOut(*stock, left);
    SetFollowers();
  }
}

double Things::TrianglesOf(const Stocks& stocks) const {
  double sum = 0;
  for (const Stock* stock : stocks)
    sum += stock->kind->models().empty() ? 12 : stock->kind->models(0).triangles();
  return stocks.empty() ? 0 : sum / static_cast<double>(stocks.size());
}

void Things::Grow(std::vector<Wish> wishes) {
  KeepInReach(things_, works_);
  std::erase_if(wishes, [&](const Wish& wish) { return StocksOf(wish).empty(); });
  // What is planted comes before what is wild, and the tall before the low.
  std::ranges::stable_sort(wishes, {}, [&](const Wish& wish) {
    const v1::Thing& thing = StocksOf(wish).front()->thing();
    return std::tuple(wish->density() > 0, thing.traits().soft(), -thing.size().height());
  });
  const Vec size = works_.ground.size();
  const double budget = works_.is_enclosed
                            ? kEnclosedTriangles * size.x * size.z
                            : std::max(kLeastTriangles, kTrianglesPerArea * size.x * size.z);
  for (size_t i = 0; i < wishes.size(); ++i) {
    double triangles = 1;
    double count = 1;
    for (size_t later = i; later < wishes.size(); ++later) {
      const double expected = Expected(wishes[later], works_);
      triangles += expected * TrianglesOf(StocksOf(wishes[later]));
      count += expected;
    }
    // About a third of what is sown is refused.
    const double thinned =
        std::min((i + 1 < wishes.size() ? 1.4 : 1) * (budget - triangles_) / triangles,
                 static_cast<double>(kMostThings - std::ssize(things_)) / count);
    const Stocks stocks = StocksOf(wishes[i]);
    const bool needs_water =
        stocks.front()->thing().traits().floats() && wishes[i].Relation() == nullptr;
    for (const Region* water :
         needs_water ? works_.Find("water") : std::vector<const Region*>{nullptr})
      Set(wishes[i], stocks, wishes[i]->count(), water, std::clamp(thinned, 0.0, 1.0));
  }
}

v1::Layout Things::Finish(const HeightField& field) && {
  std::vector<double> heights;
  std::set<std::string> lost;
  for (Standing& one : things_) {
    const std::optional<Rest> rest =
        one.host >= 0 ? Rest{heights[one.host] + one.lift} : RestOf(one, field, works_.ground);
    heights.push_back(rest ? rest->y : 0);
    if (!rest && one.left_out.empty()) one.left_out = "the ground is too steep for it";
    if (one.host >= 0 && !things_[one.host].left_out.empty())
      one.left_out = "what it stands on is left out";
    if (!one.left_out.empty()) {
      lost.insert(one.id);
      if (!one.is_required && one.object == nullptr && (one.wild || one.host >= 0)) continue;
      v1::Unplaced& unplaced = *layout_.add_unplaced();
      unplaced.set_id(one.id);
      unplaced.set_category(one.thing->name());
      unplaced.set_reason(one.left_out);
      if (one.is_prop()) *unplaced.mutable_prop() = one.object->prop();
      continue;
    }
    v1::Placement& placement = *layout_.add_placements();
    placement.set_id(one.id);
    placement.set_category(one.thing->name());
    WriteVec(one.area.at, *placement.mutable_position());
    placement.mutable_position()->set_y(InMillimetres(heights.back()));
    placement.set_yaw(YawOf(one.area.front));
    placement.mutable_size()->set_width(InMillimetres(one.area.size.x));
    placement.mutable_size()->set_height(InMillimetres(one.height));
    placement.mutable_size()->set_depth(InMillimetres(one.area.size.z));
    placement.set_support(one.host >= 0 ? things_[one.host].id : rest->support);
    placement.set_has_front(one.thing->traits().has_front());
    placement.set_model(one.object != nullptr  ? one.object->model()
                        : one.model != nullptr ? one.model->hash()
                                               : "");
    if (one.owner >= 0 && things_[one.owner].left_out.empty())
      placement.set_owner(things_[one.owner].id);
    if (one.is_prop()) *placement.mutable_prop() = one.object->prop();
    if (works_.is_enclosed && one.Clearance() > 0)
      placement.set_trunk(InMillimetres(one.Stand().size.x));
    if (one.soft) placement.set_soft(true);
    if ((one.wild || one.distant) && !one.soft) placement.set_wild(true);
    if (one.object != nullptr && one.object->has_attributes())
      *placement.mutable_attributes() = one.object->attributes();
    if (one.broken) placement.mutable_attributes()->set_broken(true);
  }
  auto& kept = *layout_.mutable_kept();
  kept.erase(std::remove_if(kept.begin(), kept.end(),
                            [&](const v1::Relation& it) {
                              return lost.contains(it.subject()) || lost.contains(it.object());
                            }),
             kept.end());
  layout_.set_incompleteness(layout_.unplaced_size() + layout_.dropped_size());
  return std::move(layout_);
}

}  // namespace diorama::placer::outdoors
