// Headlines written for these tests, and model-labelled.
export const BAIT = [
  "You won't believe what this dog did next",
  "17 things only night owls will understand",
  "This one simple trick will change how you cook forever",
  "What happened when she opened the door will shock you",
  "Here's the real reason you're always tired",
  "Can you guess which of these photos is fake?",
];

export const NEWS = [
  "Senate passes $40 billion transport bill after a week of debate",
  "Magnitude 6.1 earthquake kills at least 12 people in northern Chile",
  "Central bank raises interest rates by a quarter point to 4.5%",
  "Police arrest two men over Tuesday's warehouse fire in Ohio",
  "Japan's exports fall for a third month as demand from China slows",
  "Court rejects airline's appeal against $20 million safety fine",
];

export const FOREIGN = [
  "Le gouvernement annonce une nouvelle réforme des retraites",
  "Vous ne devinerez jamais ce que ce chien a fait",
  "Incendie à Marseille : trois blessés graves",
  "El gobierno aprueba los nuevos presupuestos",
  "No creerás lo que pasó después",
  "Terremoto en México deja 12 muertos",
  "Bundesregierung beschließt neues Klimagesetz",
  "Du wirst nicht glauben, was dann geschah",
  "Polizei nimmt Verdächtigen fest",
  "Hükümet yeni bütçeyi bugün açıkladı",
  "Правительство утвердило новый бюджет",
  "Цитата #17703",
  "政府が新しい予算を承認した",
];
