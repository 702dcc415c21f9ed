// The shape of open ground, as the triangles of a HeightGrid (land.proto) give it. In metres.
#pragma once

#include <vector>

namespace diorama {

// How much the ground rises over one metre to the east, and over one to the south.
struct Gradient {
  double x = 0;
  double z = 0;
};

// Heights at the corners of square cells. A cell's two triangles meet on the line from its
// north-west corner to its south-east one. Beyond the grid, the ground is as at its nearest edge.
struct HeightField {
  // The north-west corner.
  double x = 0;
  double z = 0;
  double cell = 1;
  // Of corners; at least 2 each.
  int columns = 0;
  int rows = 0;
  // Row after row.
  std::vector<int> centimetres;

  double width() const { return cell * (columns - 1); }
  double depth() const { return cell * (rows - 1); }

  // The corner's height. A column or row beyond the grid is read as the nearest.
  double Corner(int column, int row) const;
  double HeightAt(double at_x, double at_z) const;
  Gradient GradientAt(double at_x, double at_z) const;
  // Rise over run, in the steepest direction: 1 at 45 degrees.
  double SlopeAt(double at_x, double at_z) const;
};

// From a v1::HeightGrid whose counts agree.
template <typename Grid>
HeightField HeightFieldOf(const Grid& grid) {
  return {grid.x(),       grid.z(),    grid.cell(),
          grid.columns(), grid.rows(), {grid.centimetres().begin(), grid.centimetres().end()}};
}

}  // namespace diorama
