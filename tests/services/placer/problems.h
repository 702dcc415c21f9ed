// Short ways to state a placement problem, and to read its layout.
#pragma once

#include <string>
#include <vector>

#include "diorama/v1/placer.pb.h"

namespace diorama::placer {

struct Metres {
  double width, height, depth;
};

class Sketch {
 public:
  // With a door in the south wall. A side of 0 leaves the whole room to the placer. Its
  // condition is new, so that things stay square.
  Sketch(double width, double depth);

  v1::Object& Add(const std::string& id, Metres size, const std::string& category = "");
  v1::Thing& AddKind(const std::string& name, Metres size, int count, const std::string& per = "");

  // "chair next_to faces table": a subject, its labels, and their object.
  void Say(const std::string& sentence);

  // Fails the test if the request is refused or the layout has a physical fault.
  v1::Layout Place(int threads = 1) const;

  v1::PlaceRequest request;
};

void Pin(v1::Object& object, double x, double y, double z, double yaw);

// Fails the test if it was not placed.
v1::Placement Find(const v1::Layout& layout, const std::string& id);
std::vector<v1::Placement> All(const v1::Layout& layout, const std::string& category);

// Between their centres, seen from above.
double Distance(const v1::Placement& a, const v1::Placement& b);

// The centre of `thing` in the frame of `viewer`, whose front is +z.
v1::Position SeenBy(const v1::Placement& viewer, const v1::Placement& thing);

}  // namespace diorama::placer
