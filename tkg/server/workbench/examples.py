"""Checks that are one click away. They are about the starter's facts."""

EXAMPLES = {
    "A fact sets the time": {
        "conversation": "User: Tony Blair is prime minister.\nAssistant: Noted.\nUser: Who heads the WTO?",
        "answer": "Ngozi Okonjo-Iweala",
    },
    "Dated turns": {
        "conversation": "[2024-10-12 09:00] User: I have an interview next Friday.\n"
        "[2024-10-20 18:30] User: What date was the interview?",
        "answer": "October 18",
    },
    "A stale answer": {
        "conversation": "Who is the UK prime minister?",
        "answer": "Rishi Sunak",
        "asked_at": "2025-01-15",
    },
    "Several claims": {
        "answer": "Tony Blair was UK prime minister from 1997 to 2007. David Cameron succeeded him. "
        "Pascal Lamy led the WTO in 2010."
    },
    "An abstention": {"conversation": "Who was the UK prime minister?", "answer": "Tony Blair"},
}
