// Turkish. No suffix follows a cell's name or a number, since it would depend on how that is read aloud.

/** @type {typeof import("./en.js").en} */
export const tr = {
  decimalMark: ",",
  games: { cotanak: "Çotanak Çağı", towers: "Etki Kuleleri" },
  colours: { red: "Kırmızı", blue: "Mavi", green: "Yeşil" },
  boardName: (game, size) => `${game} · ${size}×${size}`,

  howToPlay: "Nasıl oynanır", statistics: "İstatistikler", language: "Dil", theme: "Açık veya koyu tema", close: "Kapat",
  undo: "Geri al", hint: "İpucu", pause: "Duraklat", resume: "Sürdür", newGame: "Yeni oyun", backToGame: "Oyuna dön",
  moves: "Hamleler", noMoves: "Henüz hamle yok.", pass: "pas",
  first: "İlk konum", previous: "Önceki hamle", next: "Sonraki hamle", last: "Son konum",

  board: "Tahta", empty: "boş", influence: "etki", you: "Siz",
  marks: { legal: "oynanabilir", last: "son hamle", captured: "ele geçirildi", hinted: "önerilen" },

  yourMove: "Sıra sizde", paused: "Duraklatıldı", searching: "Aranıyor…", exploring: "Hamle deniyorsunuz.",
  toMove: (colour) => `Sıra: ${colour}`,
  thinking: (player) => `${player} düşünüyor…`,
  placed: (colour, cell) => `${colour} ${cell} oynadı.`,
  captured: (colour, cell, taken) => `${colour} ${cell} oynadı ve ${taken} hücresini ele geçirdi.`,
  passes: (colour) => `${colour} oynayacak hücresi olmadığı için pas geçti.`,
  hinted: (cell) => `Öneri: ${cell}.`,
  youWin: (margin) => `${margin} hücre farkla kazandınız`,
  wins: (colour, margin) => `${colour} ${margin} hücre farkla kazandı`,
  drawn: (count) => `Berabere: ${count}–${count}`,
  recordEnds: (how) => `Kayıt burada bitiyor: ${how}.`,
  saved: "İstatistiklerinize eklendi.",
  savedApart: "İstatistiklerinize, yardımlı oyunların arasına eklendi.",

  game: "Oyun", size: "Boyut", players: "Oyuncular", opponent: "Rakip", yourColour: "Renginiz", alternate: "Sırayla",
  modes: { computer: "Bilgisayar", people: "İki kişi", watch: "İzle" },
  firstPlayer: "Birinci oyuncu", secondPlayer: "İkinci oyuncu", firstColour: "Birinci oyuncunun rengi",
  brisk: "Bilgisayar beklemeden oynasın", fromBoard: "Tahtadaki konumdan devam et", start: "Başla",
  levels: "Seviyeler", classics: "Klasik stratejiler",
  level: (level) => `Seviye ${level}`,
  levelsHabit: "Foothold’un kendi oyunu. Seviye 1 neredeyse rastgele oynar, yeni başlayan biri 2 ve 3’ü yenebilir, 10 ise tam güçtür.",
  strategies: {
    easy: ["Kolay", "Oynanabilir hücrelerden birini rastgele seçer."],
    medium: ["Orta", "Etkisinin en güçlü olduğu hücreyi alır, ilerisine bakmaz."],
    hard: ["Zor", "Üç hamle ilerisine bakar; hücre ve seçenek sayısında sizi geçmeye çalışır."],
    grabber: ["Açgözlü", "Olabildiğince çok oynanabilir hücre ister."],
    limiter: ["Kısıtlayıcı", "Size olabildiğince az oynanabilir hücre bırakır."],
    maximalist: ["Maksimalist", "Oynanabilir hücre sayısında en büyük farkı ister."],
    globalist: ["Küreselci", "Tahtanın tamamında en yüksek toplam etkiyi ister."],
    classic: ["Klasik", "Her hamlede Açgözlü, Kısıtlayıcı, Maksimalist ve Küreselci’den birini rastgele seçer."],
    weighted: ["Ağırlıklı", "Zor gibi oynar, ancak dört terimin ağırlığını siz seçersiniz."],
  },

  analysis: "Analiz", exact: "kesin", deeper: "Derinleştir", bestLine: "En iyi devam",
  analysisCounts: "Analiz açılan oyun ayrı sayılır.",
  forSide: (colour) => `${colour} için`,
  depth: (plies) => `derinlik ${plies}`,
  scoresExplained: "Puan, sırası gelen oyuncunun o hücreye oynayınca kaç hücre farkla kazanmayı (+) veya kaybetmeyi (−) bekleyebileceğidir. "
    + "Kanıtlanmış puanların yanında onay işareti bulunur. En az iki hücre ya da kanıtlanmış bir galibiyeti veya beraberliği kaybettiren hamle hatadır.",
  terms: {
    territory: ["Bölge", "Bir tarafın elindeki hücreler."],
    mobility: ["Hareketlilik", "Şu anda oynayabileceği hücreler."],
    connectivity: ["Bağlantılılık", "En büyük bitişik grubundaki hücreler."],
    expansion: ["Genişleme olanağı", "Çotanak’ta daha yakın olduğu boş hücreler. Kuleler’de tek hamleyle kendisine açılabilecek hücreler."],
  },

  review: "İnceleme", reviewGame: "Oyunu incele", scoreGraph: "Oyun boyunca puan", mistakes: "Hatalar", cellsLost: "Kaybedilen hücre",
  pickMistake: "Yeniden denemek için bir hata seçin.", noMistakes: "Hata bulunamadı.", reveal: "En iyi hamle", nextMistake: "Sonraki hata",
  findBetter: (colour) => `${colour} için daha iyi bir hamle bulun`,
  cost: (move, loss) => `${move} hamlesi ${loss} hücre kaybettirdi.`,
  stillCosts: (move, loss) => `${move} hamlesi ${loss} hücre kaybettirir. Başka bir hamle deneyin.`,
  isGood: (move, loss) => `${move} iyi bir hamle: en iyisinden yalnızca ${loss} hücre geride.`,
  isBest: (move) => `${move} hamlesinden daha iyisi yok.`,

  position: "Konum (FEN)", record: "Oyun (PGN)", paste: "FEN veya PGN yapıştırın", gameNumber: "Oyun numarası", load: "Yükle",
  copy: "Kopyala", copied: "Kopyalandı.", copyByHand: "Metin seçildi: klavyeyle veya menüden kopyalayın.",
  notLoaded: (cause) => `Yüklenemedi: ${cause}`,

  winCount: "Galibiyet", drawCount: "Beraberlik", lossCount: "Mağlubiyet", meanMargin: "Ortalama fark", allOpponents: "Tümü", trend: "Gidişat", play: "Oyna",
  shortHeadings: ["G", "B", "M", "Fark"],
  unaided: "Yardımsız", assisted: "Geri alma, ipucu, analiz veya hazır konumla",
  noGames: "Henüz oyun yok. Bilgisayara karşı bir oyun bitirince burada görünür.",
  recent: (games, margin) => `Son ${games} oyunda ortalama fark: ${margin}.`,
  earlier: (games, margin) => `Önceki ${games} oyunda: ${margin}.`,
  suits: (level) => `Size uygun rakip: ${level}.`,
  unreadable: (count) => `${count} kayıt sayılmadı. Nedenini “foothold stats” gösterir.`,
  keptIn: (file) => `Oyunlarınızın saklandığı dosya: ${file}`,

  keptInBrowser: "Oyunlarınız yalnızca bu tarayıcıda saklanır. Tarayıcı verileri silinince kaybolur; PGN olarak kaydedin.",
  pastGames: "Geçmiş oyunlar", keptGames: "Bitmemiş ve diğer oyunlar", open: "Aç", showMore: "Daha fazla", savePGN: "PGN olarak kaydet",
  person: "Kişi", withHelp: "yardımlı",
  plies: (count) => `${count} hamle`,
  countedBefore: "Bu oyun ilk sonucuyla zaten istatistiklerinizde.",

  lab: "Laboratuvar", link: "Bu konumun bağlantısı", sideLine: "Yan devam", playOn: "Buradan devam et", previousGame: "Önceki oyun",
  staysKept: "Tahtadaki oyun saklanır. Ona Önceki oyun düğmesiyle veya İstatistikler’den dönebilirsiniz.",
  lookingBack: "Önceki bir konum", elsewhere: "Başka bir sekmede oynanıyor",
  earlierPosition: "Oynamak için Oyuna dön’ü seçin. Burada başka hamleler denemek için Analiz’i açın.",
  notYourTurn: "Sıra bilgisayarda.", mustPass: "Sırası gelenin burada oynayacak hücresi yok, pas geçer. Bir hamle ilerleyin.",
  setUp: "Konum kur", mover: "Sıra", clear: "Temizle", usePosition: "Bu konumu kullan",
  editorHelp: "Her tıklama hücreyi değiştirir: Kırmızı, diğer taraf, boş.",

  bots: "Botlarınız", botScore: "puan", botLine: "devam", standIn: "Bu hamleyi Foothold yapsın",
  botsHabit: "Kendi programınız; her oyun için yeniden başlatılır. Oyunları istatistiklere katılmaz.",
  terminations: {
    "illegal move": "kural dışı hamle", "time forfeit": "süre bitti", crash: "çöktü", hang: "yanıt yok",
    "failed to start": "başlatılamadı", abandoned: "terk edildi", adjudication: "hakem kararı", unterminated: "bitmedi",
  },

  tryAgain: "Yeniden dene", details: "Ayrıntılar (İngilizce)", overdue: "Henüz yanıt yok. Bekleyin veya yeniden deneyin.",
  unexpected: "Bir sorun çıktı. Oyununuz saklanıyor.", forbidden: "Foothold’un bu dosyaya erişim izni yok.",
  notKept: "Bu tarayıcı oyunu saklamıyor. Oyun bu sekme açık kaldıkça durur; hamleleri adreste de vardır.",
  badLink: (cause) => `Bu bağlantı açılamıyor; oyunlarınız olduğu gibi duruyor. ${cause}`,
  badKept: (cause) => `Son oyununuz gösterilemiyor ama hâlâ saklanıyor. ${cause}`,
  badLinkPart: (part) => `Bağlantının şu bölümü anlaşılamadı ve atlandı: “${part}”.`,
  refusals: {
    offline: "Sunucu yanıt vermiyor. “foothold serve” hâlâ çalışıyor mu?",
    noEngine: "Motor yüklenemedi veya durdu. Bağlantınızı denetleyin.",
    busy: "Sunucu meşgul. Birazdan yeniden deneyin.",
    tooLarge: "Metin 1 MiB sınırını aşıyor.",
    noGame: "Metinde FEN veya hamle yok.",
    noSuchGame: "Bu numarada bir oyun yok. Son oyunun numarası: {last}.",
    badRequest: "Var olmayan bir oyun, boyut veya hamle içeriyor.",
    badPlayer: "Var olmayan bir oyuncu içeriyor.",
    badFEN: "FEN geçersiz. 4 ile 8 arası satır, her satırda satır sayısı kadar hücre, sonra boşluk ve sırası gelen taraf gerekir. Örnek: “r3/4/4/3b r”.",
    badMove: "{move} hamlesi kural dışı. {rule}",
    badRecord: "Kayıtta hata var. Satır: {line}.",
    illegalOver: "Oyun bitti.",
    illegalPass: "Oynayacak hücresi olan taraf pas geçemez.",
    illegalOutside: "Tahtada böyle bir hücre yok.",
    illegalTaken: "Bu hücre dolu.",
    illegalApart: "Kendi hücrelerinize kenardan değen bir hücre seçin.",
    illegalInfluence: "O hücrede etkiniz rakibinizinkinden büyük olmalı.",
    notSaved: "Biten bir oyun henüz istatistiklerinize eklenmedi, çünkü şu dosyaya yazılamadı: {file}.",
    notStored: "Biten bir oyun henüz istatistiklerinize eklenmedi, çünkü tarayıcının deposu dolu veya kapalı.",
    notRead: "İstatistik dosyası okunamadı: {file}.",
    botFailed: "{name} hamle yapmadı: {how}. Yeniden dene, botu baştan başlatır.",
    noSuchBot: "Burada {name} adlı bir bot yok. Komutunu “foothold serve --bot” ile verin.",
  },

  onTheBoard: "Tahtada",
  legend: [
    ["Kesik çizgili hücre", "Sırası gelen buraya oynayabilir."],
    ["Sarı çerçeve", "Son hamle."],
    ["Siyah veya beyaz çerçeve", "Çotanak’ta son hamlenin ele geçirdiği hücre. Rengi değişmiştir ve artık onu alan tarafa sayılır."],
    ["Çift çerçeve", "İpucunun önerdiği hücre."],
    ["Soluk tahta", "Hâlâ oynadığınız oyunun önceki bir konumu."],
  ],

  advice: "Öneriler", opponents: "Rakipler", keyboard: "Klavye",
  ending: "Oynayacak hücresi olmayan taraf pas geçer. İki taraf da oynayamayınca oyun biter ve daha çok hücresi olan kazanır. Sayılar eşitse oyun berabere biter.",
  guides: {
    cotanak: {
      rules: [
        "Kırmızı (daireler) ile Mavi (karolar) karşı köşelerden başlar; ilk hamle Kırmızı’nındır. "
          + "Hücrelerinizden birine kenardan değen boş bir hücreyi alın. Bu hücreler kesik çizgiyle gösterilir.",
        "Yeni hücre en az iki hücrenize değiyorsa yanındaki zayıf bir rakip hücreyi ele geçirir. "
          + "Kendi renginden en çok bir hücreye değen hücre zayıftır. Böyle iki hücre varsa okuma sırasında önce gelen alınır.",
      ],
      advice: [
        ["Merkez", "Önce merkeze ilerleyin. Arkanızdaki köşe oyunun sonunda da sizin olur."],
        ["Bitişik bölge", "İki dost komşusu olan hücre ele geçirilemez. İnce bir kolun ucu ise ele geçirilebilir."],
        ["Dar geçitler", "Rakibi bir bölgeye sokan tek hücreyi bulun ve oraya önce siz varın."],
        ["Açmak ve kapatmak", "Hamlenin size neyi açtığına, rakibe neyi kapattığına bakın. Çevirdiğiniz alanı en son doldurun."],
      ],
    },
    towers: {
      rules: [
        "Kırmızı (mazgallı) ile Yeşil (sivri çatılı) ikişer kuleyle başlar; ilk hamle Kırmızı’nındır. "
          + "Boş bir hücreden sekiz yöne bakın ve her yönde, ne kadar uzak olursa olsun, en yakın kuleyi sayın.",
        "4/3 yazan hücreden, sırası gelen oyuncunun dört, rakibin üç kulesi görünür. İlk sayının büyük olduğu yere kule dikin. "
          + "Kuleler ele geçirilmez. Çizgileri görmek için hücrenin üzerine gelin veya parmağınızı basılı tutun.",
      ],
      advice: [
        ["Merkez", "Merkezdeki kule en uzun çizgileri görür, böylece en çok hücrede sayılır."],
        ["Bitişik bölge", "Kulelerinizin çevirdiği hücreler sizin kalır. Onları sona saklayın."],
        ["Dar geçitler", "Rakip kulenin hemen önüne dikilen kule onun bütün çizgisini keser, yerine sizinkini koyar."],
        ["Açmak ve kapatmak", "Etkinin eşit veya bir farklı olduğu hücreleri izleyin: tek çizgi onları size açabilir de kapatabilir de."],
      ],
    },
  },
  keys: [
    ["Tab", "Tahtaya ve düğmelere gider."],
    ["Oklar, Enter", "Tahtada hücre seçer ve oynar. Esc tahtadan çıkar."],
    ["← → Home End", "Tahtanın dışındayken oyunda adım adım gezdirir."],
    [", .", "Tahtadayken de bir hamle geri veya ileri gider."],
    ["Ctrl+V", "FEN veya PGN yapıştırır."],
  ],
};
