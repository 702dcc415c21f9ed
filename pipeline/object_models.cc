#include "pipeline/object_models.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "common/facts/relation_words.h"
#include "common/space/measures.h"
#include "common/space/profile.h"
#include "common/status.h"
#include "pipeline/model_fitting.h"

namespace diorama::pipeline {
namespace {

using facts::Label;

// How far a thing may be from its usual size and still look like itself.
constexpr double kMostGrowth = 1.8;
constexpr double kLeastShrink = 0.45;
constexpr double kFreeShrink = 0.85;  // So much is done before a host is made any larger.
constexpr double kPacking = 0.45;     // The share of a surface that things can cover.
constexpr double kPlay = 0.015;       // Metres, between a thing and the edges of its place.
constexpr double kLowCeiling = 2.5;   // Metres.
constexpr double kElbowRoom = 0.1;    // Metres, between seats.
constexpr double kStep = 1.06;        // Of the growth that is tried. Few sizes mean few models.
constexpr int kRounds = 3;  // A bowl grows for its fruit, and then the table for the bowl.

// Objects that share a choice of models, and so a scale.
struct Sort {
  double spread = 1;  // Of width and depth.
  double rise = 1;
  bool is_fixed = false;
};

struct Item {
  const v1::Model* model = nullptr;
  v1::Size size;  // Before its sort's scale.
  Sort* sort = nullptr;
  std::set<int> guests;
  std::set<int> seats;
  std::set<int> end_seats;
  std::set<int> overhead;
  int host = -1;
  bool is_inside = false;

  double width() const { return size.width() * sort->spread; }
  double depth() const { return size.depth() * sort->spread; }
  double height() const { return size.height() * sort->rise; }
};

std::vector<v1::Surface> SupportsOf(const v1::Model& model) {
  std::vector<v1::Surface> supports;
  std::ranges::copy_if(model.surfaces(), std::back_inserter(supports), IsSupport<v1::Surface>);
  return supports;
}

// The most that `guest` may be scaled by to fit on one of the host's surfaces; 0 if it has none.
double RoomFor(const Item& guest, const Item& host) {
  const v1::Size& own = host.model->size();
  double best = 0;
  double best_inner = 0;
  for (const v1::Surface& surface : SupportsOf(*host.model)) {
    const double width = surface.width() * host.width() / own.width() - kPlay;
    const double depth = surface.depth() * host.depth() / own.depth() - kPlay;
    double scale = std::min(std::max(width, depth) / std::max(guest.width(), guest.depth()),
                            std::min(width, depth) / std::min(guest.width(), guest.depth()));
    if (surface.headroom() > 0) {
      scale = std::min(
          scale, (surface.headroom() * host.height() / own.height() - kPlay) / guest.height());
    }
    scale = std::min(scale, std::max(kLowCeiling - surface.height(), kPlay) / guest.height());
    best = std::max(best, scale);
    if (surface.height() < own.height() - kPlay / 3) best_inner = std::max(best_inner, scale);
  }
  return guest.is_inside && best_inner > 0 ? best_inner : best;
}

// The most that all of its guests may be scaled by to fit together.
double RoomForAll(const std::vector<Item>& items, const Item& host) {
  const v1::Size& own = host.model->size();
  double area = 0;
  const std::vector<v1::Surface> supports = SupportsOf(*host.model);
  for (const v1::Surface& surface : supports) {
    // Scraps at the rim of a round top hold little, and what is put on a table is not under it.
    const v1::Surface& main = supports.front();
    const double own_area = surface.width() * surface.depth();
    if (&surface == &main || (supports.size() > 2 && 2 * own_area > main.width() * main.depth())) {
      area += own_area;
    }
  }
  area *= host.width() * host.depth() / (own.width() * own.depth());
  double needed = 0;
  for (const int guest : host.guests) {
    needed += (items[guest].width() + kPlay) * (items[guest].depth() + kPlay);
  }
  return host.guests.size() > 1 ? std::sqrt(kPacking * area / needed) : kMostGrowth;
}

bool SeatsAll(const std::vector<Item>& items, const Item& table) {
  const auto places = [&](const std::set<int>& seats, double length) {
    return std::max(
        std::floor((length + kElbowRoom) / (items[*seats.begin()].width() + kElbowRoom)), 1.0);
  };
  const double shorter = std::min(table.width(), table.depth());
  const double longer = std::max(table.width(), table.depth());
  const auto count = [](const std::set<int>& seats) { return static_cast<double>(seats.size()); };
  return (table.seats.empty() ||
          count(table.seats) <= 2 * (places(table.seats, shorter) + places(table.seats, longer))) &&
         (table.end_seats.empty() ||
          count(table.end_seats) <= 2 * places(table.end_seats, shorter));
}

void SizeHost(std::vector<Item>& items, Item& host) {
  const bool has_surfaces = std::ranges::any_of(host.model->surfaces(), IsSupport<v1::Surface>);
  const auto fit_of = [&](int guest) {
    // A stack of like things is as wide at the top as at the foot.
    if (!has_surfaces || items[guest].sort == host.sort) return kMostGrowth;
    return std::min(RoomFor(items[guest], host), RoomForAll(items, host));
  };
  const auto is_tight = [&](int guest) {
    const Sort& sort = *items[guest].sort;
    return fit_of(guest) * sort.spread <
           (sort.is_fixed ? sort.spread : std::min(kFreeShrink, sort.spread));
  };
  // A table keeps its height, and a bowl its shape.
  const bool keeps_height = host.size.height() > 0.35 && host.host < 0;
  while (!host.sort->is_fixed && host.sort->spread * kStep <= kMostGrowth &&
         (!SeatsAll(items, host) || std::ranges::any_of(host.guests, is_tight))) {
    const bool helps =
        !SeatsAll(items, host) || !keeps_height || std::ranges::any_of(host.guests, [&](int guest) {
          Item flat = items[guest];
          flat.size.set_height(kPlay);
          return is_tight(guest) && std::min(RoomFor(flat, host), RoomForAll(items, host)) < 1;
        });
    if (!helps) break;
    host.sort->spread *= kStep;
    if (!keeps_height) host.sort->rise *= kStep;
  }
  std::map<Sort*, double> fits;
  for (const int guest : host.guests) fits.emplace(items[guest].sort, fit_of(guest));
  for (const auto& [sort, fit] : fits) {
    if (fit >= 1 || sort->is_fixed || sort->spread * fit < kLeastShrink) continue;
    sort->spread *= fit;
    sort->rise *= fit;
  }
}

// A row of pictures over a sofa is no wider than the sofa.
void FitRowOver(std::vector<Item>& items, const Item& host) {
  std::map<Sort*, std::pair<int, double>> rows;  // How many, and how wide in all.
  for (const int hung : host.overhead) {
    ++rows[items[hung].sort].first;
    rows[items[hung].sort].second += items[hung].width() + kElbowRoom;
  }
  for (const auto& [sort, row] : rows) {
    const double fit =
        std::max((host.width() + kElbowRoom) / row.second, kLeastShrink / sort->spread);
    if (row.first == 1 || fit >= 1 || sort->is_fixed) continue;
    sort->spread *= fit;
    sort->rise *= fit;
  }
}

void FitOverOpening(Item& item) {
  constexpr double kLintel = 0.34;  // Metres of wall that a low room has there.
  if (item.sort->is_fixed || item.height() <= kLintel) return;
  item.sort->spread = item.sort->rise = kLintel / item.size.height();
}

void ReadRelations(const v1::PlaceRequest& request, std::vector<Item>& items) {
  std::map<std::string, int> ids;
  for (const v1::Object& object : request.objects()) ids.emplace(object.id(), ids.size());
  std::vector<std::pair<int, int>> neighbours;
  for (const v1::Relation& relation : request.relations()) {
    const auto subject = ids.find(relation.subject());
    const auto object = ids.find(relation.object());
    const std::optional<Label> label = facts::ParseAnyLabel(relation.label());
    if (subject == ids.end() || !label) continue;
    if (*label == Label::kAbove && (relation.object() == "door" || relation.object() == "window")) {
      FitOverOpening(items[subject->second]);
    }
    if (object == ids.end()) continue;
    Item& item = items[subject->second];
    Item& other = items[object->second];
    const bool is_raised = request.objects(subject->second).traits().raised();
    const bool is_rug = ToMm(other.size.height()) <= kRugHeight &&
                        !request.objects(object->second).traits().raised();
    if (*label == Label::kInside || *label == Label::kStackedOn || *label == Label::kOnTop ||
        *label == Label::kInMiddleOf) {
      if (!is_rug && (item.host < 0 || *label == Label::kInside || *label == Label::kStackedOn))
        item.host = object->second;
      item.is_inside |= *label == Label::kInside;
    } else if (*label == Label::kAbove) {
      other.overhead.insert(subject->second);
    } else if (is_raised) {
      if (*label != Label::kFaces) neighbours.emplace_back(subject->second, object->second);
    } else if (*label == Label::kAtShortSide) {
      other.end_seats.insert(subject->second);
    } else if (*label == Label::kAround || *label == Label::kAtLongSide ||
               *label == Label::kFaces || *label == Label::kNextTo) {
      if (item.size.width() < other.size.width()) other.seats.insert(subject->second);
    }
  }
  for (const auto& [item, other] : neighbours) {
    if (items[item].host < 0 && items[other].host != item) items[item].host = items[other].host;
  }
  for (int i = 0; i < std::ssize(items); ++i) {
    if (items[i].host >= 0) items[items[i].host].guests.insert(i);
  }
}

// The model with the most room on it.
const v1::Model& Roomiest(const v1::ModelChoice& choice) {
  return *std::ranges::max_element(choice.models(), {}, [](const v1::Model& model) {
    double area = 0;
    for (const v1::Surface& surface : SupportsOf(model)) area += surface.width() * surface.depth();
    return area;
  });
}

}  // namespace

absl::StatusOr<std::vector<v1::Model>> DressObjects(
    const std::vector<const v1::ModelChoice*>& choices, v1::PlaceRequest& request, Stages& stages) {
  std::map<const v1::ModelChoice*, std::pair<Sort, int>> sorts;  // With how many have each.
  std::vector<Item> items;
  for (const v1::Object& object : request.objects()) {
    const v1::ModelChoice& choice = *choices[items.size()];
    auto& [sort, count] = sorts[&choice];
    const v1::Model& model = choice.models(object.has_size() ? 0 : count++ % choice.models_size());
    sort.is_fixed |= object.has_size() || object.has_pinned() || !object.surfaces().empty();
    items.push_back({&model, object.has_size() ? object.size() : model.size(), &sort});
  }
  ReadRelations(request, items);
  for (size_t i = 0; i < items.size(); ++i) {
    Item& item = items[i];
    const bool is_stacked = item.host >= 0 && items[item.host].sort == item.sort;
    if (item.sort->is_fixed || (item.guests.empty() && !is_stacked)) continue;
    item.model = &Roomiest(*choices[i]);
    item.size = item.model->size();
  }
  for (int round = 0; round < kRounds; ++round) {
    for (Item& item : items) SizeHost(items, item);
  }

  for (const Item& item : items) FitRowOver(items, item);

  std::vector<Fitting> fittings;
  for (const Item& item : items) {
    v1::Size size = item.size;
    if (item.sort->spread != 1) {
      size.set_width(ToMetres(std::max(ToMm(item.width()), 1)));
      size.set_height(ToMetres(std::max(ToMm(item.height()), 1)));
      size.set_depth(ToMetres(std::max(ToMm(item.depth()), 1)));
    }
    fittings.push_back({item.model, size});
  }
  ASSIGN_OR_RETURN(std::vector<v1::Model> models, FitModels(fittings, stages));
  for (int i = 0; i < request.objects_size(); ++i) {
    v1::Object& object = *request.mutable_objects(i);
    if (object.traits().fitted() && (object.has_size() || !models[i].parametric())) {
      object.mutable_traits()->set_fitted(false);
    }
    object.set_model(models[i].hash());
    *object.mutable_size() = fittings[i].size;
    if (object.surfaces().empty()) *object.mutable_surfaces() = models[i].surfaces();
  }
  return models;
}

}  // namespace diorama::pipeline
