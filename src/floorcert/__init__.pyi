from ._core.errors import InputError as InputError
from .certificate.decision import certify as certify
from .certificate.planning import Plan as Plan
from .certificate.planning import plan as plan
from .certificate.result import Certificate as Certificate
from .crc import conformal_risk_control as conformal_risk_control
