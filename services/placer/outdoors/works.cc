#include "services/placer/outdoors/works.h"

#include "common/look_words.h"
#include "common/words.h"

namespace diorama::placer::outdoors {
namespace {

constexpr double kBin = 4;       // Metres.
constexpr double kBorder = 3.5;  // Metres, or on a small site a tenth of its side.

}  // namespace

const v1::Landscape::Clause* Wish::Find(absl::string_view word) const {
  for (const v1::Landscape::Clause& clause : element_->clauses()) {
    if (clause.word() == word) return &clause;
  }
  return nullptr;
}

std::string Wish::Object(absl::string_view word) const {
  const v1::Landscape::Clause* clause = Find(word);
  return clause == nullptr ? "" : clause->object();
}

double Wish::Number(absl::string_view word, double usual, int which) const {
  const v1::Landscape::Clause* clause = Find(word);
  if (clause == nullptr || clause->numbers().empty()) return usual;
  return clause->numbers(std::min(which, clause->numbers_size() - 1));
}

Course Wish::Through(const Footprint& frame) const {
  Course course;
  if (element_->markings().empty()) return course;
  for (const v1::Corner& at : element_->markings(0).line())
    course.push_back(frame.ToSite({at.x() * frame.size.x, at.z() * frame.size.z}));
  return course;
}

const v1::Landscape::Clause* Wish::Relation() const {
  for (const char* word : {"along", "round", "by", "before", "behind", "beside", "on", "in"}) {
    if (const v1::Landscape::Clause* clause = Find(word)) return clause;
  }
  return nullptr;
}

Obstacles::Obstacles(Vec size)
    : columns_(static_cast<int>(size.x / kBin) + 1),
      rows_(static_cast<int>(size.z / kBin) + 1),
      bins_(static_cast<size_t>(columns_) * rows_) {}

std::array<int, 4> Obstacles::BinsOf(const Footprint& area) const {
  const auto bin = [](double at, int count) {
    return static_cast<int>(std::clamp(at / kBin, 0.0, count - 1.0));
  };
  const Vec low = area.at - area.Reach();
  const Vec high = area.at + area.Reach();
  return {bin(low.x, columns_), bin(low.z, rows_), bin(high.x, columns_), bin(high.z, rows_)};
}

void Obstacles::Remove(int index) {
  const auto [west, north, east, south] = BinsOf(all_[index].body);
  for (int row = north; row <= south; ++row) {
    for (int column = west; column <= east; ++column)
      std::erase(bins_[row * columns_ + column], index);
  }
}

int Obstacles::Add(const Obstacle& obstacle) {
  const auto [west, north, east, south] = BinsOf(obstacle.body);
  for (int row = north; row <= south; ++row) {
    for (int column = west; column <= east; ++column)
      bins_[row * columns_ + column].push_back(static_cast<int>(all_.size()));
  }
  all_.push_back(obstacle);
  return static_cast<int>(all_.size()) - 1;
}

Works::Works(Vec size, uint64_t site_seed, std::string space_id)
    : seed(site_seed),
      space(std::move(space_id)),
      ground(size),
      inner(Footprint{size * 0.5, size}.Grown(-std::min(kBorder, std::min(size.x, size.z) / 10))),
      obstacles(size),
      entrance{size.x / 2, size.z} {
  path.set_material("earth");
}

Region& Works::Add(Region region, const Wish& wish, const std::vector<std::string>& names) {
  Region& added = regions.emplace_back(std::move(region));
  const auto name = [&](const std::string& one) {
    if (one.empty()) return;
    std::vector<const Region*>& all = named[one];
    if (all.empty() || all.back() != &added) all.push_back(&added);
  };
  name(wish->name());
  if (added.type != Region::kThing && added.type != Region::kLot) name(wish->kind());
  std::ranges::for_each(names, name);
  return added;
}

std::vector<const Region*> Works::Find(const std::string& name) const {
  const auto found = named.find(name);
  if (found != named.end()) return found->second;
  if (name == "way" || name == "road") return Find(name == "way" ? "path" : "way");
  if (name == "path" && named.contains("way")) return Find("way");
  return name == "house" ? Find("building") : std::vector<const Region*>();
}

Footprint Works::Facing(const std::string& side) const {
  const Vec size = ground.size();
  if (side == "left") return {size * 0.5, {size.z, size.x}, {1, 0}};
  if (side == "right") return {size * 0.5, {size.z, size.x}, {-1, 0}};
  return {size * 0.5, size, side == "entrance" ? -kSouth : kSouth};
}

bool Works::Allows(const Node& node, int own, bool on_common) const {
  for (int plot = own; plot != 0; plot = plots[plot].parent) {
    if (node.plot == plot) return true;
  }
  return node.plot == 0 || (on_common && plots[node.plot].is_common);
}

bool IsLaid(const v1::Finish& finish) {
  // The list has the natural ones first.
  static const std::vector<std::string>& all = *new std::vector(LookWords("ground"));
  return !finish.material().empty() &&
         std::ranges::find(all, finish.material()) >= std::ranges::find(all, "asphalt");
}

}  // namespace diorama::placer::outdoors
