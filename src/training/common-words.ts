/**
 * The commonest small words of languages written in the Latin alphabet, whose spelling alone does not tell them apart.
 * One that a model's own texts hardly use is strong evidence of another language.
 */
export const COMMON_WORDS: Record<string, string> = {
  english:
    "the to of in and for on is with you that at this are from his her your after what it as by be how will has new about who why says was have not",
  french:
    "le la les de des du un une et en est pour dans sur au aux que qui ce ces cette pas plus par avec son sa ses vous il elle ils ne se sont ont va l d qu à après contre mais ou où leur nous votre vos été être fait comment pourquoi voici ans",
  spanish:
    "el la los las de del en y que un una por para con es se su sus al lo no más como cómo qué este esta estos estas esto sobre tras pero te tu le ha han son ya muy sin entre años está nuevo nueva cuando todo hay así",
  german:
    "der die das den dem des und in im ist ein eine einen einem einer für mit von vom zu zum zur auf nicht sich sie es er ich du wir wie was nach bei aus am als auch über vor um wird werden hat haben sind diese dieser dieses so nur noch mehr gegen warum dann neue soll",
  italian:
    "il lo la le gli di del della dei delle e è che un una per con non da dal al alla nel nella si su sul più come ha sono questo questa cosa dopo ecco anche tra perché l",
  portuguese:
    "o os as de do da dos das em no na nos nas e é que um uma para por com não se ao mais como você são foi após seu sua sobre vai tem isso este esta pelo pela diz",
  dutch:
    "de het een en van in op voor met is niet te dat die deze dit je zijn aan bij naar om uit na ook wat over door wordt heeft er hoe maar nog meer tegen",
  swedish: "och att det som en ett på är av för med till den har inte om från efter kan här så var du nya mot hur vill",
  danish: "og at det som en et på er af av for med til den har ikke om fra efter etter kan her så du nye mod vil skal",
  polish: "w na z się nie do to że o po jest jak co za od dla ale czy przez tak już ten tego są ma",
  czech: "v na se je že s z o do to za ve k pro po jak ale už od jsou co by si",
  romanian: "de în și la cu din pe un o să care ce pentru este nu mai au după fost se al cum",
  turkish: "ve bir bu için ile de da ne çok mi mı en o sonra yeni var olan gibi daha kadar nasıl işte son oldu",
  indonesian: "yang di dan ini itu dengan untuk dari ke tidak tak akan ada bisa dalam pada jadi saat anda usai karena",
};
