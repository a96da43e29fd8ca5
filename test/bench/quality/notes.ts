/** Model-written: an everyday note, and two short queries for it in another language. No calibration was fitted on them. */
export const notes: [note: string, ...queries: string[]][] = [
  [
    'Der Zahnarzt empfiehlt, zweimal im Jahr zur Kontrolle zu kommen. Die Füllung im Backenzahn muss im Herbst erneuert werden.',
    'dental check-up',
    'which tooth needs a new filling',
  ],
  [
    'Der Stromzähler wird am 31. Dezember abgelesen. Der monatliche Abschlag steigt wegen des höheren Verbrauchs auf 85 Euro.',
    'electricity bill',
    'when is the meter read',
  ],
  [
    'Welpen sollten alle zwei Stunden nach draußen. Loben Sie den Hund sofort, wenn er sein Geschäft im Garten macht.',
    'house training a puppy',
    'cómo educar a un cachorro',
  ],
  [
    'Der Skipass gilt für sechs Tage und alle Lifte im Tal. Skier und Stiefel können an der Talstation geliehen werden.',
    'ski hire',
    'how long is the lift pass valid',
  ],
  [
    'Para renovar el carné de conducir hay que pasar un reconocimiento médico y pagar la tasa. El permiso nuevo llega por correo.',
    'renew a driving licence',
    'Führerschein verlängern',
  ],
  [
    'Bate seis huevos y mézclalos con las patatas y la cebolla ya fritas. Cuaja la tortilla a fuego medio y dale la vuelta con un plato.',
    'potato omelette recipe',
    'what can I make with eggs',
  ],
  [
    'La cuota del gimnasio es de 35 euros al mes e incluye la piscina. Para darse de baja hay que avisar antes del día 20.',
    'cancel gym membership',
    'is the pool included',
  ],
  [
    'Si pierde la tarjeta de crédito, llame al banco para bloquearla. Recibirá una nueva con otro PIN en cinco días.',
    'lost credit card',
    'Kreditkarte sperren',
  ],
  [
    'Le déménagement est prévu le 12 mars. Le camion arrive à huit heures, et tous les cartons doivent être fermés et étiquetés.',
    'moving house',
    'when does the removal van come',
  ],
  [
    "En cas de brûlure, passez la peau sous l'eau fraîche pendant quinze minutes. Ne percez pas les cloques et couvrez d'un pansement.",
    'first aid for burns',
    'Verbrennung behandeln',
  ],
  [
    'Pour toucher une retraite à taux plein, il faut avoir cotisé 43 ans. La demande se fait six mois avant la date de départ.',
    'full pension',
    'when should I apply to retire',
  ],
  [
    'Se la stampante non prende la carta, apri lo sportello posteriore e togli il foglio inceppato. Poi controlla la cartuccia.',
    'printer paper jam',
    'Drucker geht nicht',
  ],
  [
    'Per un buon caffè con la moka, riempi la caldaia fino alla valvola e non pressare la polvere. Tieni la fiamma bassa.',
    'how to make coffee',
    'stovetop espresso',
  ],
  [
    'Орхидею поливают раз в неделю, погружая горшок в тёплую воду. Ей нужен яркий свет, но не прямое солнце.',
    'watering an orchid',
    'houseplant care',
  ],
  [
    'Штраф за парковку в неположенном месте нужно оплатить в течение шестидесяти дней. В первые двадцать дней действует скидка.',
    'parking fine',
    'deadline for paying a ticket',
  ],
  [
    '写真のバックアップは毎週外付けハードディスクに保存し、月に一度クラウドにもコピーしています。',
    'backing up photos',
    'where are my files copied',
  ],
  ['水族箱每周换三分之一的水，金鱼每天喂一次，不要喂得太多。', 'how often to feed goldfish', 'cleaning an aquarium'],
  [
    'O bebê já pode comer papinha de fruta a partir dos seis meses. Ofereça um alimento novo de cada vez, para notar alergias.',
    'when can babies eat solids',
    'baby food',
  ],
  [
    'Test the smoke alarm once a month and change its battery every year. The fire extinguisher is under the kitchen sink.',
    'Rauchmelder prüfen',
    'dónde está el extintor',
  ],
  [
    'Cast on sixty stitches and knit two, purl two until the scarf is as long as you like. You will need three balls of wool.',
    'Schal stricken',
    'как связать шарф',
  ],
];
