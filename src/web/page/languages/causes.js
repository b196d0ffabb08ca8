// The causes of the engine's errors, in Vietnamese. As in gettext, the English text is the key.
//
// `#` stands for a number, and `{}` for any text, which is translated in its turn. A user's own text
// is in quotes, and so matches no key.

/** @type {[string, string][]} A cause that begins with its place comes first. */
const CAUSES = [
  ["line #: {}", "dòng #: {}"],
  ["move #: {}", "nước #: {}"],
  ["move # ({}): {}", "nước # ({}): {}"],
  ["under the {} rule on {}: {}", "theo luật {} trên bàn {}: {}"],
  [
    "it is not .psq, SGF, PlayOK, .rec, .sav, .pos, .lib or a list of moves{}",
    "đây không phải .psq, SGF, PlayOK, .rec, .sav, .pos, .lib hay danh sách nước đi{}",
  ],
  ["move #", "nước #"],
  [": {}", ": {}"],
  ["Black", "Đen"],
  ["White", "Trắng"],

  // Moves
  ["the game is over", "ván cờ đã kết thúc"],
  ["its point is already taken", "ô này đã có quân"],
  ["it is forbidden to Black", "Đen bị cấm đi ô này"],
  ["it is off the {} board", "ô này nằm ngoài bàn {}"],
  ["the stone {} is off the {} board", "quân {} nằm ngoài bàn {}"],
  ["{} is off the {} board", "{} nằm ngoài bàn {}"],
  ["{} is already taken", "{} đã có quân"],
  ["{} is forbidden to Black", "Đen bị cấm đi {}"],
  ["{} moves out of turn", "{} đi khi chưa đến lượt"],
  ["move # is made out of turn", "nước # đi khi chưa đến lượt"],
  ["a colour is chosen after the opening", "màu quân được chọn sau khi đã khai cuộc xong"],
  ["the game ends at move #", "ván cờ kết thúc ở nước #"],
  ["the weights were not trained for {}", "mạng nơ-ron chưa học luật {}"],

  // What was typed
  ["{} is not a move like h8 or 7,7", "{} không phải nước đi dạng h8 hay 7,7"],
  ["{} is not a move like h8", "{} không phải nước đi dạng h8"],
  ["{} is not a move y x", "{} không phải nước đi dạng y x"],
  ["{} is not a move x,y,milliseconds", "{} không phải nước đi dạng x,y,mili giây"],
  ["{} is not a point like h8 or 7,7", "{} không phải ô dạng h8 hay 7,7"],
  ["{} is not a point x,y on the board", "{} không phải ô x,y trên bàn"],
  ["{} is not a board size: each side must be from # to #", "{} không phải cỡ bàn: mỗi cạnh phải từ # đến #"],
  ["{} is not a rule: use {}", "{} không phải tên luật: hãy dùng {}"],
  ["its rule {} is unknown", "không rõ luật {}"],
  ["the number # comes where # is due", "số # nằm ở chỗ của số #"],
  ["a move is missing before the number #", "thiếu một nước trước số #"],
  ["a move is extra before the number #", "thừa một nước trước số #"],
  ["the number # has more moves than those before it", "số # có nhiều nước hơn các số trước nó"],
  [
    "the numbers go back at {}: a numbered list is one game",
    "số thứ tự bị lùi tại {}: danh sách đánh số chỉ là một ván",
  ],
  [
    "a rule or a size is stated, and no moves follow it",
    "có ghi luật hoặc cỡ bàn nhưng sau đó không có nước đi",
  ],
  [
    "{} is not a game like those on the other lines: write each game without spaces on a line of its own, or one game with spaces between its moves",
    "{} không phải một ván như ở các dòng khác: hãy viết mỗi ván liền trên một dòng, hoặc một ván với dấu cách giữa các nước",
  ],

  // Links
  ["a link must have a line to itself", "mỗi liên kết phải nằm riêng một dòng"],
  ["a link to {} cannot be read", "không đọc được liên kết tới {}"],
  [
    "a renju.net link names a game, and holds no moves: copy those instead",
    "liên kết renju.net không chứa nước đi: hãy chép các nước đi",
  ],
  ["the link holds no moves", "liên kết không có nước đi nào"],
  ["the link's move number is not a number", "số thứ tự nước trong liên kết không phải là số"],
  [
    "its format is version #, and this program reads #",
    "định dạng là phiên bản #, còn chương trình này đọc phiên bản #",
  ],
  ["missing field {}", "thiếu mục {}"],
  ["duplicate field {}", "mục {} bị lặp"],
  ["unknown variant {}, expected {} or {}", "không rõ giá trị {}: phải là {} hoặc {}"],
  ["invalid digit found in string", "có một số viết sai"],
  ["cannot parse integer from empty string", "thiếu một số"],

  // Files
  ["the file is empty", "tệp trống"],
  ["it holds no moves", "không có nước đi nào"],
  ["it holds no games", "không có ván nào"],
  ["there is no game #: the file holds #", "không có ván #: tệp chỉ có # ván"],
  [
    "it is not text: save it as UTF-8, or as UTF-16 with a byte-order mark",
    "đây không phải văn bản: hãy lưu dạng UTF-8, hoặc UTF-16 có BOM",
  ],
  ["it names the encoding {}, and is not in it", "tệp ghi bảng mã {} nhưng không dùng bảng mã đó"],
  ["it states # moves, and holds #", "tệp ghi # nước nhưng có #"],
  ["{} is part of a game, and the header is on line #", "{} thuộc về một ván, trong khi tiêu đề ở dòng #"],
  ["{} is not a header like Piskvorky 15x15", "{} không phải tiêu đề dạng Piskvorky 15x15"],
  [
    "moves like x,y,milliseconds must follow the header of a .psq, such as Piskvorky 15x15, or the two names of a .rec",
    "các nước dạng x,y,mili giây phải đứng sau tiêu đề .psq, như Piskvorky 15x15, hoặc sau hai tên của .rec",
  ],
  [
    "a compressed file such as Yixin-Board's database (.db) cannot be read: export the game as SGF",
    "không đọc được tệp nén như cơ sở dữ liệu Yixin-Board (.db): hãy xuất ván cờ dạng SGF",
  ],
  [
    "a RenjuNet database (.rif) cannot be read: export the game as SGF",
    "không đọc được cơ sở dữ liệu RenjuNet (.rif): hãy xuất ván cờ dạng SGF",
  ],
  [
    "this format holds only moves, and the game has stones set up or passes",
    "định dạng này chỉ chứa nước đi, mà ván cờ có quân xếp sẵn hoặc lượt bỏ",
  ],
  ["the library is cut short", "thư viện bị cắt cụt"],
  ["the library is from a RenLib newer than 3.4", "thư viện thuộc RenLib mới hơn 3.4"],
  ["the library goes on after its last move", "thư viện còn dữ liệu sau nước cuối"],
  ["the library has a move that is off the board", "thư viện có nước nằm ngoài bàn"],
  ["this is not the first line of a results file", "đây không phải dòng đầu của tệp kết quả"],
  ["this is not a game", "đây không phải một ván cờ"],
  ["its notes do not match its moves", "ghi chú không khớp với các nước đi"],

  // SGF
  ["the file ends before its game does", "tệp hết trước khi ván cờ hết"],
  ["a [ has no ] to close it", "có dấu [ thiếu dấu ] đóng"],
  ["{} has no ] of its own, and runs on into a move", "{} thiếu dấu ] nên lấn sang một nước đi"],
  [
    "a text runs on into the next property: CA must name the file's encoding",
    "một đoạn chữ lấn sang thuộc tính kế tiếp: CA phải ghi đúng bảng mã của tệp",
  ],
  [
    "{} is outside any game: the round brackets do not match",
    "{} nằm ngoài mọi ván: các dấu ngoặc tròn không khớp",
  ],
  ["{} is not a property like B[hh]", "{} không phải thuộc tính dạng B[hh]"],
  ["{} is not a point like hh", "{} không phải ô dạng hh"],
  ["{} is not a point like hh, nor a range like aa:cb", "{} không phải ô dạng hh hay vùng dạng aa:cb"],
  [
    "the property {} is unknown, and its points {} may be moves",
    "không rõ thuộc tính {}, và các ô {} của nó có thể là nước đi",
  ],
  [
    "its encoding {} is unknown: save it as UTF-8 with a byte-order mark",
    "không rõ bảng mã {}: hãy lưu dạng UTF-8 có BOM",
  ],
  [
    "its games name two encodings, {} and {}: keep them in two files",
    "các ván ghi hai bảng mã, {} và {}: hãy tách thành hai tệp",
  ],
  ["AB and AW give {} two colours", "AB và AW đặt hai màu lên ô {}"],
  ["PL is {}, and must be B or W", "PL là {}, nhưng phải là B hoặc W"],
  ["GM is {}: five in a row is game 4", "GM là {}: cờ năm quân có mã 4"],
  ["SZ states two sizes", "SZ ghi hai cỡ bàn"],
  ["RU states two rules", "RU ghi hai luật"],

  // Limits
  ["it is over the limit of # MiB", "vượt giới hạn # MiB"],
  ["it is over the limit of # games", "vượt giới hạn # ván"],
  [
    "a game is over the limit of # moves, with its variations",
    "một ván vượt giới hạn # nước, tính cả các nhánh",
  ],
  ["a line is over the limit of # moves", "một nhánh vượt giới hạn # nước"],
  ["variations are nested over the limit of # deep", "các nhánh lồng nhau quá # tầng"],
  ["its ranges hold over # points", "các vùng chứa hơn # ô"],
  ["a review may take # seconds", "mỗi lần xem lại được tối đa # giây"],
  ["a check may take # seconds", "mỗi lần kiểm tra được tối đa # giây"],
  ["a request may have # MiB", "mỗi yêu cầu được tối đa # MiB"],
  ["the server has as many rooms as it may", "máy chủ đã có đủ số phòng cho phép"],
  ["the server has as many connections as it may", "máy chủ đã có đủ số kết nối cho phép"],
  ["the room has # watchers", "phòng đã có # người xem"],
  ["the room has # connections to this seat", "chỗ này đã có # kết nối"],
  ["join within {}", "phải vào phòng trong {}"],
  ["a request must arrive within {}", "yêu cầu phải gửi xong trong {}"],
];
const BLANK = /#|\{\}/g;

/**
 * @param {string} cause
 * @returns {string} The cause itself if it is unknown.
 */
export function translateCause(cause) {
  for (const [english, vietnamese] of CAUSES) {
    const plain = english.replace(/[.()[\]]/g, "\\$&");
    const pattern = plain.replace(BLANK, (blank) => (blank === "#" ? "(\\d+)" : "(.*?)"));
    const parts = new RegExp(`^${pattern}$`, "s").exec(cause)?.slice(1);
    if (parts) return vietnamese.replace(BLANK, () => translateCause(parts.shift() ?? ""));
  }
  return cause;
}
