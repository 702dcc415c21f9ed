// What a story's plan fixes of one of its locations in the open: its floor, its exits and what
// stands around it.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "diorama/v1/placer.pb.h"
#include "services/placer/outdoors/works.h"

namespace diorama::placer::outdoors {

class Enclosure {
 public:
  // Of a request with a `plan`. INVALID_ARGUMENT names the field at fault.
  static absl::StatusOr<Enclosure> Read(const v1::LandRequest& request);

  // In whole metres.
  Vec size() const { return size_; }
  // Water would run into a cellar, or over a slanted edge.
  bool must_be_dry() const { return must_be_dry_; }

  // Brings the relief down to the floors that it meets. Elsewhere it runs to the edge.
  void MeetTheFloors(Ground& ground) const;
  // Keeps things out of the neighbours' walls, eaves and ground.
  void AddNeighbours(Works& works) const;
  // A thicker border would stand in an exit that is near a corner, or on a landing.
  double ThickestBorder() const;
  // The lines, so far inside the edge, that run from each exit to the next.
  std::vector<Course> Border(double inset) const;
  // Its doors, and the landings of its stairs.
  std::vector<Exit> Exits() const;
  // Shuts the edge, and gives each exit level, dry ground that stays clear.
  void OpenExits(Works& works) const;

 private:
  struct Neighbour {
    Footprint floor;
    double rise = 0;  // Of its floor over this one.
    bool is_beside = false;
    bool is_open = false;
  };

  Vec size_;
  Course outline_;
  std::vector<Exit> doors_;
  std::vector<Exit> landings_;
  std::vector<Footprint> stairs_;
  std::vector<Neighbour> neighbours_;
  bool must_be_dry_ = false;
};

// Whether a walker gets from the entrance to each exit.
bool ReachesExits(const Works& works);

}  // namespace diorama::placer::outdoors
