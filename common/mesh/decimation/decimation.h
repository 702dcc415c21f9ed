// The steps of simplifying a mesh with meshoptimizer, in their order: weld, decimate, make normals.
#pragma once

#include "common/mesh/mesh.h"

namespace diorama {

float SurfaceArea(const MeshPart& part);

// Drops the normals, and merges the vertices that then are equal. Nothing simplifies without this.
void Weld(MeshPart& part);

// Seams and loose pieces stop edges from collapsing. Clustering is cruder, but nothing stops it.
enum class Decimation { kCollapseEdges, kClusterVertices };

// Leaves `part`, which must have a triangle, as it is if it would be left with under `least_area`.
void Decimate(Decimation method, float error_metres, float least_area, MeshPart& part);

// Smooth on curves and sharp at creases. Triangles with no area go.
void MakeCreasedNormals(MeshPart& part);

}  // namespace diorama
