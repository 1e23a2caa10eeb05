#include "tests/support/site.h"

#include <httplib.h>

#include <condition_variable>
#include <random>
#include <thread>

#include "src/base/files.h"
#include "src/base/text.h"

namespace panecheck::test {
namespace {

using internal::Cat;

const char* TypeOf(const std::string& path) {
  for (const auto& [ending, type] :
       {std::pair(".svg", "image/svg+xml"), std::pair(".gif", "image/gif"),
        std::pair(".css", "text/css"), std::pair(".js", "text/javascript"),
        std::pair(".ttf", "font/ttf"), std::pair(".zip", "application/zip")}) {
    if (internal::EndsWith(path, ending)) return type;
  }
  return "text/html; charset=utf-8";
}

// One pixel that is red and blue by turns, each for 30 ms.
std::string BlinkingGif() {
  using std::string_literals::operator""s;
  const std::string frame =
      "\x21\xf9\x04\x00\x03\x00\x00\x00\x2c\x00\x00\x00\x00\x01\x00\x01\x00\x00\x02\x02"s;
  return "GIF89a\x01\x00\x01\x00\x80\x00\x00\xff\x00\x00\x00\x00\xff\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"s +
         frame + "\x44\x01\x00"s + frame + "\x4c\x01\x00\x3b"s;
}

}  // namespace

struct Site::Inside {
  httplib::Server server;
  int port = 0;
  std::thread thread;
  std::mutex mutex;
  std::condition_variable ending;
  bool ended = false;
  std::map<std::string, Handler> handlers;
  std::map<std::string, std::vector<Request>> requests;

  void Answer(const httplib::Request& given, httplib::Response& response) {
    std::unique_lock lock(mutex);
    const Request request = {given.target, given.get_header_value("Cookie"), given.body};
    requests[given.path].push_back(request);
    const auto handler = handlers.find(given.path);
    const Reply reply =
        handler == handlers.end() ? Reply{"Nothing here", 404} : handler->second(request);
    ending.wait_for(lock, reply.delay, [this] { return ended; });
    response.status = reply.status;
    for (const auto& [name, value] : reply.headers) response.set_header(name, value);
    // With an encoding of its own, it is not compressed.
    const auto body = std::make_shared<std::string>(reply.body);
    if (body->empty()) return;
    response.set_content_provider(body->size(), TypeOf(given.path),
                                  [body](size_t from, size_t size, httplib::DataSink& sink) {
                                    return sink.write(body->data() + from, size);
                                  });
  }
};

Site::Site() : inside_(std::make_unique<Inside>()) {
  httplib::Server& server = inside_->server;
  server.new_task_queue = [] { return new httplib::ThreadPool(48); };
  server.set_tcp_nodelay(true);
  server.set_keep_alive_timeout(1);
  server.set_keep_alive_max_count(1);
  const auto answer = [this](const httplib::Request& request, httplib::Response& response) {
    inside_->Answer(request, response);
  };
  server.Get(".*", answer).Post(".*", answer);
  // Its own options would let a second server share the port, and its queue is too short for a
  // browser.
  int listener = -1;
  server.set_socket_options([&listener](int socket) { listener = socket; });
  inside_->port = server.bind_to_any_port("127.0.0.1");
  listen(listener, SOMAXCONN);
  inside_->thread = std::thread([&server] { server.listen_after_bind(); });
  while (!server.is_running()) std::this_thread::yield();
}

Site::~Site() {
  {
    const std::lock_guard lock(inside_->mutex);
    inside_->ended = true;
  }
  inside_->ending.notify_all();
  inside_->server.stop();
  inside_->thread.join();
}

std::string Site::Serve(const std::string& path, Handler handler) {
  const std::lock_guard lock(inside_->mutex);
  inside_->handlers[path] = std::move(handler);
  return url(path);
}

std::string Site::Serve(const std::string& path, const Reply& reply) {
  return Serve(path, [reply](const Request&) { return reply; });
}

std::string Site::Page(const std::string& path, const std::string& body) {
  return Serve(path, Reply{"<!doctype html><title>Test</title><body style='margin:0'>" + body});
}

std::string Site::LivelyPage(const std::string& path) {
  const auto late = [&](const std::string& part, const std::string& body) {
    Serve(part, [body](const Request&) {
      return Reply{body, 200, {}, std::chrono::milliseconds(std::random_device()() % 120)};
    });
  };
  for (const char* folder : {"truetype/liberation", "truetype/liberation2"}) {
    const auto font = internal::ReadFile(
        Cat("/usr/share/fonts/", folder, "/LiberationSerif-Italic.ttf"), 1 << 24);
    if (font.ok()) late("/font.ttf", *font);
  }
  late("/lazy.svg", Swatch("lime"));
  late("/observed.svg", Swatch("blue"));
  late("/blink.gif", BlinkingGif());
  late("/first", "/second");
  late("/second", "Late news");
  late("/poll", "nothing");
  return Page(path, R"(<style>
    @font-face { font-family: Late; src: url(/font.ttf); font-display: swap }
    @keyframes spin { to { rotate: 1turn } }
    @keyframes fade { from { opacity: 0 } }
    h1 { font-family: Late; animation: fade 20s }
    #spinner { width: 50px; height: 50px; background: teal; animation: spin .7s linear infinite }
    #news { transition: background 30s } #news.done { background: gold }
    img { display: block; width: 40px; height: 40px }
    </style><h1>A lively page</h1><div id=spinner></div><img src=/blink.gif><input autofocus>
    <svg width=99 height=20><circle r=9 cy=9><animate attributeName=cx to=90 dur=1s repeatCount=indefinite /></svg>
    <p id=news>Loading</p><p id=count></p><div style='height:4000px'></div>
    <img loading=lazy src=/lazy.svg><img id=observed>
    <script>
    const get = async (url) => (await fetch(url)).text();
    setTimeout(async () => {
      news.textContent = await get(await get('/first'));
      news.className = 'done';
    }, Math.random() * 150);
    new IntersectionObserver(([it]) => it.isIntersecting && (observed.src = '/observed.svg')).observe(observed);
    (function tick(n) { count.textContent = n; if (n < 10) requestAnimationFrame(() => tick(n + 1)); })(0);
    setInterval(() => get('/poll?' + Math.random()), 200);
    </script>)");
}

std::string Site::url(const std::string& path) const {
  return Cat("http://127.0.0.1:", inside_->port, path);
}

std::vector<Site::Request> Site::RequestsFor(const std::string& path) const {
  const std::lock_guard lock(inside_->mutex);
  return inside_->requests[path];
}

std::string Swatch(const std::string& colour) {
  return Cat(
      "<svg xmlns='http://www.w3.org/2000/svg' width='40' height='40'><rect width='40' height='40' "
      "fill='",
      colour, "'/></svg>");
}

ClosedPort::ClosedPort() : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  sockaddr_in address = {AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}};
  socklen_t size = sizeof address;
  auto* any = reinterpret_cast<sockaddr*>(&address);
  if (bind(socket_, any, size) == 0 && getsockname(socket_, any, &size) == 0)
    url_ = Cat("http://127.0.0.1:", ntohs(address.sin_port), "/");
}

ClosedPort::~ClosedPort() { close(socket_); }

}  // namespace panecheck::test
