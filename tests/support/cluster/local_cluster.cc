#include "tests/support/cluster/local_cluster.h"

#include <stdexcept>
#include <utility>

#include "absl/strings/str_cat.h"
#include "tests/support/cluster/eventually.h"
#include "tests/support/cluster/loopback.h"

namespace diorama {

LocalCluster::LocalCluster(Shape shape)
    : shape_(std::move(shape)), redis_(folder_.path() / "redis"), first_port_(ReservePorts()) {
  for (int index = 0; index < shape_.gateways; ++index) {
    Words command = {Program("diorama-gateway"), "--grpc=" + grpc_address(index),
                     absl::StrCat("--http=", http_port(index)),
                     absl::StrCat("--bus=tcp://127.0.0.1:", bus_port(index)),
                     "--redis=" + redis_.url()};
    command.insert(command.end(), shape_.gateway_flags.begin(), shape_.gateway_flags.end());
    gateways_.emplace_back(command, folder_.path() / absl::StrCat("gateway-", index));
  }
  for (const std::string& service : kServices) AddWorker(service);
  AwaitWorkers(worker_count_);
}

Process& LocalCluster::AddWorker(const std::string& service) {
  std::string bus;
  for (int index = 0; index < shape_.gateways; ++index) {
    absl::StrAppend(&bus, index == 0 ? "" : ",", "tcp://localhost:", bus_port(index));
  }
  Words command = {Program("diorama-" + service), "--bus", bus, "--redis", redis_.url()};
  command.insert(command.end(), shape_.worker_flags.begin(), shape_.worker_flags.end());
  return workers_[service].emplace_back(
      command, folder_.path() / absl::StrCat(service, "-", worker_count_++));
}

void LocalCluster::AwaitWorkers(int count) const {
  // A program may host other services beside the one that it is named for.
  const auto workers_of = [&](int gateway) {
    double workers = 0;
    for (std::string service : kServices) {
      service[0] = static_cast<char>(std::toupper(service[0]));
      workers += Metric(http_port(gateway), "diorama_workers{service=\"" + service + "\"");
    }
    return workers;
  };
  for (int index = 0; index < shape_.gateways; ++index) {
    if (!Eventually([&] { return workers_of(index) == count; })) {
      throw std::runtime_error("the workers did not join:\n" + Logs());
    }
  }
}

std::string LocalCluster::grpc_address(int gateway) const {
  return absl::StrCat("127.0.0.1:", first_port_ + 3 * gateway);
}

std::string LocalCluster::Logs() const {
  std::string logs;
  for (const Process& process : gateways_) logs += process.Log();
  for (const auto& [service, processes] : workers_) {
    for (const Process& process : processes) logs += process.Log();
  }
  return logs;
}

}  // namespace diorama
