// The cluster's figures in docs/performance.md. Each starts its own processes and prints a few
// lines.
#pragma once

#include "bench/cluster/load.h"

namespace diorama::bench {

// `count` is the size of the figure's sample.
void Latency(Requests& requests, int count);
void UnderLayouts(Requests& requests, int count);
void UnderPictures(Requests& requests, int count);
void Throughput(Requests& requests, int count);
void ThroughputOfServe(Requests& requests, int count);
void ThroughputWithFiles(Requests& requests, int count);
void Costs(Requests& requests, int count);
void SecondPlacer(Requests& requests, int count);
void Memory(Requests& requests, int count);
void BrokerAlone(Requests& requests, int count);

}  // namespace diorama::bench
