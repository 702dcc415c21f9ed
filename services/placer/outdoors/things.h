// Sets out the things of open ground: those that the landscape puts and grows, what they bring, and
// what the place or the prompt has beside.
#pragma once

#include <functional>
#include <map>
#include <set>

#include "absl/status/statusor.h"
#include "services/placer/outdoors/standing.h"

namespace diorama::placer::outdoors {

// Placer.Place, which lays out a level plot as it does a room.
using Furnisher = std::function<absl::StatusOr<v1::Layout>(const v1::PlaceRequest&)>;

// Call its steps in their order here. Put may also come first, for a site's focus.
class Things {
 public:
  Things(const v1::PlaceRequest& request, const v1::Landscape& landscape, Works& works);

  void PutPinned();
  // A story's. Call it once the ways are laid.
  void PutProps();
  // The size of the plot that the description's things need, if they need one.
  std::optional<Vec> DescribedPlot() const;
  // Lays out on `plot` what is described, and with `all` whatever the landscape has no line for.
  absl::Status Furnish(const Region& plot, bool all, const Furnisher& furnish);
  // A line that places nothing is listed as left out, if what it is placed by `is_ready`.
  int Put(const Wish& wish, bool is_ready);
  void PutTheRest();
  void Grow(std::vector<Wish> wishes);
  v1::Layout Finish(const HeightField& field) &&;

 private:
  struct Stock {
    const v1::Kind* kind = nullptr;
    bool has_line = false;  // An element places it.
    int described = 0;      // So many are laid out as in a room.
    int placed = 0;
    int numbered = 0;
    // Those that are told apart, and have no place yet.
    std::deque<const v1::Object*> objects;

    const v1::Thing& thing() const { return kind->thing(); }
  };
  using Stocks = std::vector<Stock*>;

  Stock* Find(const std::string& name);
  Stocks StocksOf(const Wish& wish);
  Standing Make(Stock& stock, const Wish& wish, Random& random) const;
  void Commit(Standing one, const Wish& wish, const Spot& spot);
  int Set(const Wish& wish, const Stocks& stocks, int count, const Region* by = nullptr,
          double thinned = 1);
  int SetOn(Stock& stock, int host, int count, Random& random);
  int SetByRelation(Stock& stock, const std::string& object, int count, const Region* by);
  int SetAnywhere(Stock& stock, int count);
  bool SetBesideAWay(Standing& one);
  void SetFollowers();
  void LeaveOut(Stock& stock, int count);
  std::string NewId(Stock& stock);
  double TrianglesOf(const Stocks& stocks) const;

  const v1::PlaceRequest& request_;
  Works& works_;
  std::map<std::string, Stock> stocks_;
  std::set<std::string> described_;  // Ids of objects, and names of kinds.
  std::set<std::string> ids_;        // Of objects.
  std::deque<Standing> things_;
  std::vector<const Region*> regions_;  // One for each thing; null for what grows.
  size_t followed_ = 0;                 // So many have their followers.
  double triangles_ = 0;
  v1::Layout layout_;
};

}  // namespace diorama::placer::outdoors
