#include "common/space/height_field.h"

#include <algorithm>
#include <cmath>

namespace diorama {
namespace {

// The triangle under a point: the height of its cell's north-west corner, how much it rises across
// the cell each way, and how far across the point is, from 0 to 1.
struct Facet {
  double base, rise_x, rise_z, u, v;
};

Facet FacetAt(const HeightField& field, double x, double z) {
  const double across = std::clamp((x - field.x) / field.cell, 0.0, field.columns - 1.0);
  const double down = std::clamp((z - field.z) / field.cell, 0.0, field.rows - 1.0);
  const int column = std::min(static_cast<int>(across), field.columns - 2);
  const int row = std::min(static_cast<int>(down), field.rows - 2);
  const double u = across - column;
  const double v = down - row;
  const double first = field.Corner(column, row);
  const double last = field.Corner(column + 1, row + 1);
  if (u >= v) {
    const double north_east = field.Corner(column + 1, row);
    return {first, north_east - first, last - north_east, u, v};
  }
  const double south_west = field.Corner(column, row + 1);
  return {first, last - south_west, south_west - first, u, v};
}

}  // namespace

double HeightField::Corner(int column, int row) const {
  const size_t start = static_cast<size_t>(std::clamp(row, 0, rows - 1)) * columns;
  return centimetres[start + std::clamp(column, 0, columns - 1)] / 100.0;
}

double HeightField::HeightAt(double at_x, double at_z) const {
  const Facet facet = FacetAt(*this, at_x, at_z);
  return facet.base + facet.u * facet.rise_x + facet.v * facet.rise_z;
}

Gradient HeightField::GradientAt(double at_x, double at_z) const {
  const Facet facet = FacetAt(*this, at_x, at_z);
  return {facet.rise_x / cell, facet.rise_z / cell};
}

double HeightField::SlopeAt(double at_x, double at_z) const {
  const Gradient gradient = GradientAt(at_x, at_z);
  return std::sqrt(gradient.x * gradient.x + gradient.z * gradient.z);
}

}  // namespace diorama
