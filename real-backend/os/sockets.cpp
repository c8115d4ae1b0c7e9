#include "real-backend/os/sockets.hpp"

#include <poll.h>

#include <boost/asio/basic_socket_acceptor.hpp>
#include <boost/asio/generic/stream_protocol.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/local/stream_protocol.hpp>
#include <future>
#include <list>
#include <thread>

namespace sandcheck::real {
namespace {

namespace asio = boost::asio;
using Stream = asio::generic::stream_protocol;
using boost::system::error_code;

constexpr Milliseconds longest_silence{30'000};

Descriptor as_blocking_descriptor(Stream::socket socket) {
  // Relayed handshakes go in small pieces, each of which would else wait for a delayed acknowledgement.
  error_code not_tcp;
  socket.set_option(asio::ip::tcp::no_delay(true), not_tcp);  // NOLINT(bugprone-unused-return-value)
  socket.native_non_blocking(false);
  return Descriptor(socket.release());
}

Descriptor connected(const Stream::endpoint& peer, Milliseconds patience) {
  asio::io_context io;
  Stream::socket socket(io);
  error_code error = asio::error::timed_out;
  socket.async_connect(peer, [&](error_code result) { error = result; });
  io.run_for(patience);
  if (error) throw std::system_error(error.value(), std::generic_category(), "connect");
  return as_blocking_descriptor(std::move(socket));
}

}  // namespace

Descriptor dial(const std::string& address, std::uint16_t port, Milliseconds patience) {
  return connected(asio::ip::tcp::endpoint(asio::ip::make_address(address), port), patience);
}

Descriptor dial_unix(const std::string& path) {
  return connected(asio::local::stream_protocol::endpoint(path), longest_silence);
}

void join_sockets(const Descriptor& left, const Descriptor& right) {
  std::array<pollfd, 2> watched{{{left.get(), POLLIN, 0}, {right.get(), POLLIN, 0}}};
  while (poll(watched.data(), watched.size(), static_cast<int>(longest_silence.count())) > 0) {
    const bool from_left = watched[0].revents != 0;
    std::string data;
    if (!read_more(from_left ? left : right, data)) return;
    write_all(from_left ? right : left, data);
  }
}

struct Acceptor::Loop {
  std::function<void(const Descriptor&)> serve;
  asio::io_context io;
  asio::basic_socket_acceptor<Stream> listener{io};
  std::list<std::future<void>> served;
  std::jthread thread;

  void accept_next() {
    listener.async_accept([this](error_code error, Stream::socket socket) {
      if (error) {
        listener.close();  // so that clients are refused, and not left waiting
        return;
      }
      served.remove_if(
          [](const auto& one) { return one.wait_for(Milliseconds(0)) == std::future_status::ready; });
      served.push_back(std::async(
          std::launch::async, [this](Descriptor taken) { serve(Descriptor(std::move(taken))); },
          as_blocking_descriptor(std::move(socket))));
      accept_next();
    });
  }
};

Acceptor::Acceptor(std::function<void(const Descriptor&)> serve, const std::string& path)
    : loop_(std::make_unique<Loop>()) {
  if (path.empty()) {
    asio::ip::tcp::acceptor listener(loop_->io, {asio::ip::address_v4::loopback(), 0});
    url_ = "http://127.0.0.1:" + std::to_string(listener.local_endpoint().port());
    loop_->listener = std::move(listener);
  } else {
    unlink(path.c_str());
    loop_->listener = asio::local::stream_protocol::acceptor(loop_->io, path);
  }
  loop_->serve = std::move(serve);
  loop_->accept_next();
  loop_->thread = std::jthread([this] { loop_->io.run(); });
}

Acceptor::~Acceptor() { loop_->io.stop(); }

}  // namespace sandcheck::real
