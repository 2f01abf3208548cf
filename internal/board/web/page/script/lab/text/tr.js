// The Lab in Turkish. No suffix is put on a move or a number, since it would change with the word.

/** @type {typeof import("./en.js").en} */
export const tr = {
  title: "Laboratuvar: tahtadaki konumun araması",
  depth: "Derinlik", order: "Hamle sırası", strategy: "Strateji", pruning: "Budama", deepening: "Derinleştirme", whole: "Tüm ağaç",
  table: "Tablo", hitMark: "tablo", nextHit: "Sonraki isabet",
  orders: { listed: "Listedeki gibi", best: "Önce en iyi", worst: "Önce en kötü" },
  treeLabel: "Arama ağacı. Sol ve sağ ok tuşlarıyla adım adım ilerleyin.", leaves: "Yapraklar",
  step: "Adım", firstStep: "İlk adım", previousStep: "Önceki adım", nextStep: "Sonraki adım", lastStep: "Son adım", nextCut: "Sonraki budama",
  keys: "Bir düğüme tıklayın ya da ← ve → ile ilerleyin.",
  folded: "Ağacın yalnızca bir dalı açık; (N), bir hamlenin altında gizlenen düğüm sayısıdır.",
  drawnTo: (depth) => `Ağacın tamamı sayıldı, ancak ${depth} derinliğine kadar çizildi.`,
  progress: (step, steps, nodes, all) => `Adım ${step} / ${steps} · Düğüm ${nodes} / ${all}`,
  tooLarge: (nodes) => `Bu arama ${nodes} düğümden fazlasını geziyor. Derinliği azaltın, budamayı açın ya da önce en iyi hamleleri deneyin.`,

  begin: (mover, depth) => `${depth} derinlikli arama başlıyor. Bütün değerler ${mover} içindir; sıra onda ve en yüksek değeri istiyor.`,
  enterMax: (line, mover) => `${line} sonrasında ${mover} oynar ve en yüksek değeri ister.`,
  enterMin: (line, mover) => `${line} sonrasında ${mover} oynar ve en düşük değeri ister.`,
  leaf: (value) => `Arama daha derine inmez. Formül bu konuma ${value} puan verir.`,
  finished: (value) => `Oyun burada biter. Puanı: ${value}.`,
  undrawn: (nodes, value) => `Bunun altındaki ${nodes} düğüm arandı, ancak çizilmedi. Verdikleri değer: ${value}.`,
  better: (move, value, mover) => `${move} hamlesinin değeri ${value}: burada ${mover} için şimdiye kadarki en iyisi.`,
  worse: (move, value, mover) => `${move} hamlesinin değeri ${value}: ${mover} için önceden denenenden daha iyi değil.`,
  alphaRises: (value) => `α yükselir ve ${value} olur.`,
  betaFalls: (value) => `β düşer ve ${value} olur.`,
  hit: {
    exact: (line, value) => `İsabet: ${line} yolu da bu konuma varmıştı. Kesin değeri (${value}) tabloda olduğundan yeniden aranmaz.`,
    lower: (line, value, beta) =>
      `İsabet: ${line} yolu da bu konuma varmış ve değerinin en az ${value} olduğunu göstermişti. Bu, β = ${beta} sınırına ulaştığından konum yeniden aranmaz.`,
    upper: (line, value, alpha) =>
      `İsabet: ${line} yolu da bu konuma varmış ve değerinin en çok ${value} olduğunu göstermişti. Bu, α = ${alpha} sınırını aşmadığından konum yeniden aranmaz.`,
  },
  cutMax: ({ mover, other, value, limit, line, cut }) =>
    `α ≥ β olduğundan ${cut} güvenle atlanır: ${mover} burada en az ${value} alır; ${other} ise ${line} yoluyla değeri zaten ${limit} ile sınırlayabildiği için bu konuma izin vermesine gerek yoktur.`,
  cutMin: ({ mover, other, value, limit, line, cut }) =>
    `α ≥ β olduğundan ${cut} güvenle atlanır: ${mover} burada değeri en çok ${value} ile sınırlar; ${other} ise ${line} yoluyla ${limit} değerini zaten garantilediği için buraya gelmesine gerek yoktur.`,
  end: (mover, move, value, depth) => `${depth} derinliğinde ${mover}, değeri ${value} olan ${move} hamlesini seçer. En iyi devam kalın çizilmiştir.`,

  counts: "Gezilen düğümler", method: "Yöntem", oneSearch: "Tek arama", minimax: "Minimax",

  weights: "Ağırlıklar ve her hamlenin puanı", reset: "Zor’un ağırlıkları", move: "Hamle", score: "Puan",
  termsNote: (depth) => `Her parça, ağırlık × oynayanın o terimdeki farkıdır; fark, hamlenin ${depth} derinlikli en iyi devamının sonunda ölçülür.`,
  ownFormula: (strategy) => `Bu puanlar ağacın formülüne (${strategy}) göredir; kaydırıcılar onu etkilemez. Birini oynatırsanız Ağırlıklı seçilir.`,
  endNote: "Oyunu bitiren bir devamın puanı hücre farkıdır; galibiyette 10000 eklenir, yenilgide çıkarılır.",
  termsTooLarge: "Her hamleyi puanlamak için arama çok büyük. Derinliği azaltın.", gameOver: "Oyun bitti.",

  choices: "Tek adım mı, arama mı?", noChoice: "Burada seçilecek bir hamle yok.",
  mediumReason: (own, other, score) => `İleriye bakmaz. Bu hücrede kendi etkisi ${own}, rakibin etkisi ${other}; hiçbir hücre 3 × ${own} − ${other} = ${score} puanını geçmez.`,
  hardReason: (line, cells, mobility, value) => `Üç hamle ileriye bakar ve ${line} devamını bekler. Sonunda farkı bölgede ${cells}, hareketlilikte ${mobility} olur; bu da ${value} puan eder.`,
  hardEnds: (line, value) => `${line} devamının oyunu bitirdiğini görür; bu da ${value} puan eder.`,
  ties: (moves) => `Eşit puanlı seçenekleri: ${moves}.`,
  agree: (move) => `Burada arama, Orta’nın ${move} hamlesinden daha iyisini bulamıyor.`,
  differ: (move, line, value, gap) => `Orta’nın ${move} hamlesi için Zor, ${line} devamını bekler. Bu ${value} puan eder; kendi seçiminden ${gap} puan az.`,

  match: "Ağırlıklarınız Zor’a karşı", play: "Maçı oynat",
  matchNote: (games) => `3 derinliğinde ${games} oyun. Her rastgele açılış iki renkle de oynanır.`,
  result: (won, drawn, lost, mean) => `${won} galibiyet, ${drawn} beraberlik, ${lost} yenilgi. Ortalama fark: ${mean}.`,

  monteCarlo: {
    playouts: "Deneme sayısı", exploration: "Keşif", seed: "Tohum", next: "Sonraki deneme",
    visits: "Ziyaret", mean: "Ortalama", bonus: "Bonus", sum: "Toplam", exact: "Kesin değer",
    steps: { select: "Seçim", expand: "Genişletme", simulate: "Benzetim", backUp: "Geri yayılım" },
    note: "Ortalama, hamleyi yapan taraf içindir. Bonus c·√(ln N′ / N) olarak hesaplanır; N hamlenin, N′ üst düğümün ziyaret sayısıdır. ← ve → ile ilerleyin.",
    progress: (playout, all) => `Deneme ${playout} / ${all}`,
    stays: "Kökte hâlâ denenmemiş bir hamle var; bu yüzden henüz seçilecek bir şey yok.",
    reasons: {
      only: ({ mover, move }) => `${mover} için tek bir hamle var: ${move}.`,
      lot: ({ mover, move, sum, rival }) => `${mover}, ${move} hamlesini kurayla seçer: en yüksek toplamı ${rival} ile paylaşıyor (${sum}).`,
      mean: ({ mover, move, sum }) => `${mover}, ${move} hamlesini seçer: toplamı en yüksek (${sum}) ve ortalaması daha iyi olan hamle yok.`,
      bonus: ({ mover, move, visits, sum, rival, rivalMean, rivalVisits }) =>
        `${mover}, toplamı en yüksek olan ${move} hamlesini keşfeder: ${sum}. ${rival} hamlesinin ortalaması daha iyi (${rivalMean}), ama ziyareti daha çok (${rivalVisits} > ${visits}), bu yüzden bonusu daha küçük.`,
    },
    expands: (mover, move, untried) => `${mover} için ${move} hamlesine bir düğüm eklenir. Burada henüz denenmemiş hamlelerden rastgele çekildi: ${untried}.`,
    noChild: "Oyun burada bittiği için eklenecek düğüm yok.",
    simulates: (moves) => `İki taraf da oyunun sonuna kadar rastgele oynar; bu ${moves} hamle sürer.`,
    noMoves: "Oynanacak hamle kalmadı.", drawn: "Oyun berabere",
    won: (winner, margin) => `${winner} ${margin} farkla kazanır`,
    rollout: (moves) => `Rastgele hamleler: ${moves}`,
    backsUp: (first, reward, second, other) => `Yoldaki her düğüme bir ziyaret eklenir. ${first} hamleleri ${reward}, ${second} hamleleri ${other} alır.`,
    end: (mover, move, visits, all, mean) => `${mover}, en çok ziyaret edilen ${move} hamlesini oynar: ${all} denemede ${visits} ziyaret, ortalama ${mean}.`,

    growth: "Her hamlenin kök ziyaretlerindeki payı", proving: "Çözücü kesin değerleri hesaplıyor…",
    percent: (share) => `%${share}`,
    right: (move, value) => `Arama doğru: sonucu ${move} (${value}) hamlesinden daha iyi olan hamle yok.`,
    fooled: (move, value, best, bestValue) => `Arama yanılıyor: ${move} (${value}) oynuyor, oysa ${best} (${bestValue}) daha iyi sonuç verir.`,
    unknown: "Çözücü burada her hamleyi kısa sürede çözemiyor.",
    plotNote: "Kesin değer, kusursuz oyunda sırası gelenin son farkıdır. Kesikli çizilen hamle galibiyeti ya da beraberliği kaçırır. Şerit, böyle bir hamle öndeyken kırmızı, doğru bir hamle öndeyken yeşildir.",
  },
};
